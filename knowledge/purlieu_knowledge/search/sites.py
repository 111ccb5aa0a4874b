"""`Site`: the point that a question is about, with the indicator values that apply there."""

from dataclasses import dataclass, replace

import numpy as np

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import get_values_by_area
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.locations import Location
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Query


@dataclass(frozen=True)
class Site:
    """A full postcode, or the position of any place in the gazetteer."""

    name: str
    """The name to display."""
    latitude: float
    longitude: float
    area: str
    """The area or borough whose profile is used."""
    district: str | None = None
    """The postcode district, if the user named a postcode or a district."""
    location: Location | None = None
    is_extensive: bool = False
    """Whether the position is only the centre of an area, a borough or a district."""


def build_location_site(location: Location) -> Site:
    return Site(location.name, location.latitude, location.longitude, location.area, location.district, location)


def build_place_site(knowledge_base: KnowledgeBase, name: str) -> Site:
    """Return the site of the gazetteer entry `name`."""
    gazetteer = knowledge_base.city.gazetteer
    place = gazetteer[name]
    area = gazetteer.get_profile_place(name)
    if not area.has_profile:
        distances_km = knowledge_base.city.compute_area_distances_km(place.latitude, place.longitude)
        area = knowledge_base.city.areas[distances_km.argmin()]
    return Site(
        name=format_place_name(name),
        latitude=place.latitude,
        longitude=place.longitude,
        area=area.name,
        district=name if place.kind == "postcode" else None,
        is_extensive=place.kind not in ("station", "landmark"),
    )


def list_sites(knowledge_base: KnowledgeBase, query: Query) -> list[Site]:
    """Return a site for each of `query.areas`. `query.postcode` replaces its own area, if it is loaded."""
    location = knowledge_base.locations.find_postcode(query.postcode) if query.postcode else None
    return [
        build_location_site(location) if location and name == location.area else build_place_site(knowledge_base, name)
        for name in query.areas
    ]


def get_site_indicators(knowledge_base: KnowledgeBase, site: Site) -> dict[str, IndicatorValue]:
    """Return the values of `site.area`, replaced by any of the site's own postcode, district or borough."""
    city = knowledge_base.city
    indicators = dict(knowledge_base.profiles[site.area].indicators)
    area_borough = city.gazetteer[site.area].borough
    location = site.location
    other_borough = location.borough if location and area_borough and location.borough != area_borough else None
    borough_values = knowledge_base.profiles[other_borough].indicators if other_borough else {}
    for indicator_id, indicator in list(indicators.items()):
        quartiles = city.quartiles.get((site.district or "", indicator_id))
        if quartiles and indicator.scope != site.district:
            indicators[indicator_id] = rank_value(knowledge_base, indicator_id, quartiles.median, site.district)
        elif indicator.scope == area_borough and (borough_value := borough_values.get(indicator_id)):
            value = rank_value(knowledge_base, indicator_id, borough_value.value, other_borough)
            indicators[indicator_id] = replace(value, is_estimate=borough_value.is_estimate)
    if location:
        for indicator_id, number in location.indicator_values.items():
            if indicator_id in city.indicators:
                rounded_number = round(number, city.indicators[indicator_id].decimals)
                value = rank_value(knowledge_base, indicator_id, rounded_number, location.name)
                indicators[indicator_id] = (
                    replace(value, source=location.source, period="") if location.source else value
                )
    return indicators


def rank_value(knowledge_base: KnowledgeBase, indicator_id: str, value: float, scope: str | None) -> IndicatorValue:
    """Rank `value` among the areas' values. If no area has one, the distribution is `value` alone."""
    indicator = knowledge_base.city.indicators[indicator_id]
    area_values = np.array(list(get_values_by_area(knowledge_base, indicator_id).values()) or [value])
    low, median, high = np.percentile(area_values, (5, 50, 95)).round(indicator.decimals).tolist()
    return IndicatorValue(
        indicator_id=indicator_id,
        name=indicator.name,
        value=value,
        unit=indicator.unit,
        period=indicator.period,
        source=indicator.source,
        is_estimate=indicator.is_estimate,
        scope=scope,
        rank=round(float(np.mean(area_values < value) + np.mean(area_values == value) / 2), 3),
        low=low,
        median=median,
        high=high,
    )
