"""The `listing` answer: an asking rent or price, against the quartiles of comparable homes."""

import math
from dataclasses import replace

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_count
from purlieu_knowledge.answers.components.named_places import (
    build_places_footnotes,
    find_nearest_of_each,
    format_distance,
)
from purlieu_knowledge.answers.components.postcodes import build_sale_lines
from purlieu_knowledge.answers.nearby import build_surroundings_section
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.comparables import Comparables, find_comparables
from purlieu_knowledge.search.constraints import select_cost_indicator_id
from purlieu_knowledge.search.indicator_lookup import find_indicator_ids
from purlieu_knowledge.search.sites import Site, get_site_indicators, list_sites
from purlieu_knowledge.values.answers import Answer, Line, ListingCheck, Section
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_HOME_LABELS = {
    "rent_room": "a room",
    "rent_studio": "a studio",
    "rent_1": "a one-bed",
    "rent_2": "a two-bed",
    "rent_3": "a three-bed",
    "rent_4": "a home with four or more bedrooms",
    "price_all": "a home",
    "price_flat": "a flat",
    "price_house": "a house",
    "price_terraced": "a terraced house",
    "price_semi": "a semi-detached house",
    "price_detached": "a detached house",
}
# "semi-detached" also matches the keyword "detached", so it comes first.
_HOUSE_TYPE_LABELS = {"price_terraced": "Terraced", "price_semi": "Semi-detached", "price_detached": "Detached"}
_POSITION_PHRASES = {"below": "on the low side", "typical": "in the usual range", "above": "on the high side"}
_SURROUNDING_CATEGORIES = ("station", "supermarket", "park")
_MIN_SALE_PRICE = 25_000
"""A smaller amount is a monthly rent."""
# Relative to the median.
_MAX_SUSPICIOUS_RENT_RATIO = 0.65
_MIN_EXTREME_RATIO = 1.4
_RENT_FOOTNOTE = "These are rents being paid, and new adverts tend to ask more. Size, condition and bills all matter."
_SALE_FOOTNOTE = (
    "Sale records give no bedrooms, size or lease length, so a large or small home can fairly fall outside the range."
)


def build_listing_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Place `query.asking_amount` among the rents or prices near the first of `query.areas`.

    Without an amount, the answer is `clarify`. Without a size, it assumes the one whose rent is nearest, and says so.
    """
    site, *other_sites = list_sites(knowledge_base, query)
    asking = query.asking_amount
    indicator_id, is_size_assumed = _select_indicator_id(knowledge_base, site, query)
    is_sale = indicator_id.startswith("price_")
    comparables = find_comparables(knowledge_base, site, indicator_id)
    if not comparables and indicator_id in _HOUSE_TYPE_LABELS:
        indicator_id = "price_house"
        comparables = find_comparables(knowledge_base, site, indicator_id)
    home = _HOME_LABELS[indicator_id]
    if not comparables:
        subject = f"{'prices' if is_sale else 'rents'} for {home}"
        headline = f"I have no {subject} in {site.name}, so I can't say whether that's fair."
        return Answer("listing", headline, areas=(site.area,), ignored=(IgnoredRequest(subject, "no_data"),))

    scope = _describe_scope(site, comparables)
    size_qualifier = " of any size" if is_sale and query.constraints.bedrooms else ""
    distribution = _describe_distribution(knowledge_base, comparables, is_sale=is_sale)
    if not asking:
        return Answer("clarify", f"How much are they asking? For {home} {scope}, {distribution}.", areas=(site.area,))

    check = None
    if quartiles := comparables.quartiles:
        check = ListingCheck(asking, round(quartiles.lower), round(quartiles.median), round(quartiles.upper))
    amount = _format_amount(knowledge_base, asking) + ("" if is_sale else " a month")
    position = _describe_position(knowledge_base, asking, comparables, check)
    judgement = f"{amount} is {position} for {home}{size_qualifier} {scope}"
    if is_size_assumed:
        judgement = f"If it's {home} {scope}, {amount} is {position}"
    notes = _build_notes(knowledge_base, asking, comparables, check, is_sale=is_sale)
    if is_size_assumed:
        notes.append("You didn't say the size, so I took the one that fits the rent. Tell me the bedrooms to be sure.")

    places = find_nearest_of_each(knowledge_base, site, _SURROUNDING_CATEGORIES) if site.location else []
    sections = [_build_alternatives_section(knowledge_base, site, indicator_id, is_size_assumed=is_size_assumed)]
    sections.append(build_surroundings_section(knowledge_base, site, places))
    return Answer(
        kind="listing",
        headline=f"{judgement}: {distribution}.",
        areas=(site.area,),
        notes=tuple(notes),
        sections=tuple(section for section in sections if section.lines),
        footnotes=(_SALE_FOOTNOTE if is_sale else _RENT_FOOTNOTE, *build_places_footnotes(places)),
        suggestions=("Is it safe at night?", "Does it flood?", "Primary schools nearby" if is_sale else "Pubs nearby"),
        ignored=tuple(IgnoredRequest(other_site.name, "unclear") for other_site in other_sites),
        places=tuple(places),
        listing=check,
    )


def _select_indicator_id(knowledge_base: KnowledgeBase, site: Site, query: Query) -> tuple[str, bool]:
    """Return the id of the comparable homes' indicator, and whether their size is an assumption."""
    constraints, asking = query.constraints, query.asking_amount
    is_sale = asking >= _MIN_SALE_PRICE if asking else bool(constraints.is_buying or constraints.price)
    if is_sale:
        named_ids = find_indicator_ids(knowledge_base.city, query.text)
        if house_type_id := next((key for key in _HOUSE_TYPE_LABELS if key in named_ids), None):
            return house_type_id, False
    indicator_id = select_cost_indicator_id(replace(constraints, is_buying=is_sale, price=None))
    if is_sale or not asking or constraints.bedrooms or constraints.home in ("room", "studio"):
        return indicator_id, False
    rents = _get_rents_by_indicator_id(knowledge_base, site)
    if constraints.home:
        rents.pop("rent_room", None)
    return min(rents, key=lambda key: abs(math.log(asking / rents[key])), default=indicator_id), True


def _get_rents_by_indicator_id(knowledge_base: KnowledgeBase, site: Site) -> dict[str, float]:
    indicators = get_site_indicators(knowledge_base, site)
    return {
        indicator_id: indicators[indicator_id].value
        for indicator_id in _HOME_LABELS
        if indicator_id.startswith("rent_") and indicator_id in indicators and indicators[indicator_id].value > 0
    }


def _describe_scope(site: Site, comparables: Comparables) -> str:
    if comparables.radius_metres:
        return f"within {format_distance(comparables.radius_metres)} of {site.name}"
    return f"in {format_place_name(comparables.scope or site.area)}"


def _describe_distribution(knowledge_base: KnowledgeBase, comparables: Comparables, *, is_sale: bool) -> str:
    """Return a clause such as "half let for £1,400 to £1,800, and the middle is £1,600 (90 lets; ONS, 2026)"."""
    quartiles = comparables.quartiles
    source = f"estimated from {comparables.source}" if comparables.is_estimate else comparables.source
    median = f"{'about ' if comparables.is_estimate else ''}{_format_amount(knowledge_base, comparables.median)}"
    if not quartiles:
        return f"the middle is {median} ({source})"
    verb = "sold" if is_sale else "let"
    if not quartiles.sample_size:
        # An estimated range has only three significant digits.
        lower, upper = (
            _format_amount(knowledge_base, float(f"{bound:.3g}")) for bound in (quartiles.lower, quartiles.upper)
        )
        return f"the middle is {median} ({source}), and I estimate that half {verb} for {lower} to {upper}"
    lower, upper = (_format_amount(knowledge_base, bound) for bound in (quartiles.lower, quartiles.upper))
    sample = format_count(quartiles.sample_size, "sale" if is_sale else "let")
    return f"half {verb} for {lower} to {upper}, and the middle is {median} ({sample}; {source})"


def _describe_position(
    knowledge_base: KnowledgeBase, asking: int, comparables: Comparables, check: ListingCheck | None
) -> str:
    if not check:
        return _describe_difference(knowledge_base, asking, comparables.median)
    if check.position == "above" and asking >= _MIN_EXTREME_RATIO * check.typical:
        return "far above the usual range"
    if check.position == "typical" and 2 * asking > check.typical + check.upper_quartile:
        return "towards the top of the usual range"
    return _POSITION_PHRASES[check.position]


def _describe_difference(knowledge_base: KnowledgeBase, asking: int, median: float) -> str:
    """Return a phrase such as "£150 (9%) above the middle"."""
    difference = asking - median
    if abs(difference) < median / 200:
        return "right at the middle"
    amount = f"{_format_amount(knowledge_base, abs(difference))} ({abs(difference) / median:.0%})"
    return f"{amount} {'above' if difference > 0 else 'below'} the middle"


def _build_notes(
    knowledge_base: KnowledgeBase, asking: int, comparables: Comparables, check: ListingCheck | None, *, is_sale: bool
) -> list[str]:
    notes = [f"That's {_describe_difference(knowledge_base, asking, comparables.median)}."] if check else []
    if not is_sale and asking <= _MAX_SUSPICIOUS_RENT_RATIO * comparables.median:
        notes.append("It's so low that I'd see it in person before paying anything.")
    return notes


def _build_alternatives_section(
    knowledge_base: KnowledgeBase, site: Site, indicator_id: str, *, is_size_assumed: bool
) -> Section:
    """Return the medians of the kinds of home that the query didn't distinguish. It has no lines if there are none."""
    if indicator_id == "price_all":
        return Section("By type", tuple(build_sale_lines(knowledge_base, site)))
    if indicator_id == "price_house":
        return Section("By type", tuple(build_sale_lines(knowledge_base, site, _HOUSE_TYPE_LABELS)))
    rents = _get_rents_by_indicator_id(knowledge_base, site) if is_size_assumed else {}
    lines = (
        Line(f"about {_format_amount(knowledge_base, rent)} a month", label=capitalize_first(_HOME_LABELS[key]))
        for key, rent in rents.items()
    )
    return Section("By size", tuple(lines))


def _format_amount(knowledge_base: KnowledgeBase, amount: float) -> str:
    return f"{knowledge_base.city.currency}{amount:,.0f}"
