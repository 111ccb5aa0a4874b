"""Resolve a query's full postcode, and summarise what is specific to it."""

from dataclasses import replace

from purlieu_knowledge.answers.components.formatting import (
    capitalize_first,
    format_count,
    format_indicator_value,
    format_quantity,
)
from purlieu_knowledge.answers.components.named_places import build_place_line, find_places, format_distance
from purlieu_knowledge.answers.components.places import describe_nearest_stations
from purlieu_knowledge.answers.components.topics import describe_flight_path
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.comparables import find_nearby_sales
from purlieu_knowledge.search.sites import Site, build_location_site, get_site_indicators
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.locations import POSTCODE_INDICATOR_IDS, Location
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_KINDS_WITHOUT_AREA_NOTE = ("nearby", "listing")
_SOLD_HOME_LABELS = {"price_flat": "Flats", "price_house": "Houses"}


def resolve_postcode(knowledge_base: KnowledgeBase, query: Query) -> tuple[Query, Location | None, list[str]]:
    """Replace the district of `query.postcode` in `query.areas` with the postcode's own area.

    Returns:
        The new query, the location if the postcode is loaded, and a note if only its district can be used.
    """
    # A journey resolves its own ends.
    if not query.postcode or query.kind == "journey":
        return query, None, []
    locations = knowledge_base.locations
    location = locations.find_postcode(query.postcode)
    district = locations.find_district(query.postcode)
    district_name = district.name if district else None
    replacement = location.area if location else district_name
    if not replacement:
        return replace(query, ignored=(*query.ignored, IgnoredRequest(query.postcode, "unknown_place"))), None, []

    areas = tuple(replacement if name == district_name else name for name in query.areas)
    if not areas and query.kind != "recommend":
        areas = (replacement,)
    query = replace(query, areas=tuple(dict.fromkeys(areas)))
    if location:
        return query, location, []
    cause = f"I can't find {query.postcode}" if locations.has_postcodes() else "I don't have full postcodes loaded"
    return query, None, [f"{cause}, so I've used the {district_name} district."]


def attach_location(knowledge_base: KnowledgeBase, answer: Answer, location: Location) -> Answer:
    """Return `answer` with `location`, a note that names its area and, on an overview, its own section."""
    answer = replace(answer, location=location)
    if answer.kind in _KINDS_WITHOUT_AREA_NOTE or location.area not in answer.areas:
        return answer
    if answer.kind == "overview":
        section = _build_postcode_section(knowledge_base, build_location_site(location))
        # The section's station replaces those nearest to the area's centre.
        area_stations = describe_nearest_stations(knowledge_base, location.area)
        notes = tuple(note for note in answer.notes if note != area_stations)
        answer = replace(answer, notes=notes, sections=(section, *answer.sections))
    return replace(answer, notes=(f"{location.name} is in {location.area}.", *answer.notes))


def _build_postcode_section(knowledge_base: KnowledgeBase, site: Site) -> Section:
    """Return the nearest station, the postcode's own indicator values and the nearby sale prices."""
    stations = find_places(knowledge_base, site, "station", limit=1)
    lines = [build_place_line(knowledge_base, site, station, "Station") for station in stations]
    indicators = get_site_indicators(knowledge_base, site)
    own_values = [
        value
        for indicator_id in POSTCODE_INDICATOR_IDS
        if (value := indicators.get(indicator_id)) and value.scope == site.name
    ]
    for value in own_values:
        details = (
            (f"middle area: {format_quantity(value.median, value.unit, symbol_only=True)}",)
            if value.low != value.high
            else ()
        )
        lines.append(Line(format_indicator_value(value), label=capitalize_first(value.name), details=details))
    if flight_path := describe_flight_path(knowledge_base, site):
        lines.append(Line(flight_path))
    lines += build_sale_lines(knowledge_base, site)
    return Section(f"At {site.name}", lines=tuple(lines), cited_indicators=tuple(own_values))


def build_sale_lines(
    knowledge_base: KnowledgeBase, site: Site, labels: dict[str, str] = _SOLD_HOME_LABELS
) -> list[Line]:
    """Return the median price of each kind of home that has enough sales near `site`. `labels` is by indicator id."""
    lines = []
    for indicator_id, label in labels.items():
        sales = find_nearby_sales(knowledge_base, site, indicator_id)
        if sales and sales.quartiles and sales.quartiles.sample_size and sales.radius_metres:
            sample = (
                f"{format_count(sales.quartiles.sample_size, 'sale')} within {format_distance(sales.radius_metres)}"
            )
            price = f"{knowledge_base.city.currency}{round(sales.median, -3):,.0f}"
            lines.append(Line(f"typically {price} ({sample}; {sales.source})", label=label, emphasis=price))
    return lines
