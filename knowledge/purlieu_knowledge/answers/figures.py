"""The `figures` answer: official indicator values for one or more areas."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.crime import describe_crime_context
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list, format_provenance
from purlieu_knowledge.answers.components.indicators import build_indicator_line, describe_indicator
from purlieu_knowledge.answers.components.postcodes import build_sale_lines
from purlieu_knowledge.answers.components.topics import (
    describe_topics,
    find_topics,
    get_subject_text,
    is_topic_indicator,
)
from purlieu_knowledge.answers.components.traits import ESSENTIAL_ASPECTS
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.protected_groups import is_single_group_indicator
from purlieu_knowledge.search.constraints import select_cost_indicator_id
from purlieu_knowledge.search.indicator_lookup import find_indicator_ids, infer_tenure
from purlieu_knowledge.search.sites import get_site_indicators, list_sites
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query, SearchConstraints

_MAX_INDICATORS = 6
_MIN_INDICATORS_PER_AREA = 3
_DEFAULT_ASPECTS = (*ESSENTIAL_ASPECTS, "green-nature")
_HOUSE_TYPE_INDICATOR_IDS = ("price_terraced", "price_semi", "price_detached")
_INDICATOR_IDS_BY_STAGE = {
    "primary": ("primaries_good", "primaries_outstanding", "primaries"),
    "secondary": ("attainment_8", "secondaries", "secondaries_outstanding", "grammar_schools"),
}


def build_figures_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """List the requested indicators for each area. The headline answers each topic, or states the first value."""
    city = knowledge_base.city
    max_indicator_count = max(_MAX_INDICATORS // len(query.areas), _MIN_INDICATORS_PER_AREA)
    has_topic = bool(find_topics(knowledge_base, query))
    indicator_ids = _select_indicator_ids(city, query, has_topic=has_topic)
    sentences, sections, ignored, shown_ids = [], [], [], []
    for site in list_sites(knowledge_base, query):
        indicators = get_site_indicators(knowledge_base, site)
        topics = describe_topics(knowledge_base, site, query if has_topic else replace(query, aspects=()))
        sentences += topics.sentences
        ignored += topics.ignored
        # Beside a topic, a keyword can be incidental ("it's above a restaurant"), so its aspect must be requested too.
        if indicator_ids and not (
            has_topic and set(query.aspects).isdisjoint(city.indicators[indicator_ids[0]].aspects)
        ):
            sentences.append(_describe_area_value(knowledge_base, site.area, indicator_ids[0], indicators))
        topic_ids = [indicator.indicator_id for indicator in topics.indicators]
        site_ids = list(dict.fromkeys((*topic_ids, *indicator_ids)))[: max(max_indicator_count, len(topic_ids))]
        shown_ids += [indicator_id for indicator_id in site_ids if indicator_id in indicators]
        lines = _build_area_lines(knowledge_base, site.area, site_ids, indicators)
        if site.location and any(indicator_id.startswith("price_") for indicator_id in site_ids):
            lines += tuple(build_sale_lines(knowledge_base, site))
        if lines:
            sections.append(Section(site.name if len(query.areas) > 1 else "", lines=lines))
    ignored += [
        IgnoredRequest(feature, "no_data")
        for feature in query.features
        if not has_topic and not find_indicator_ids(city, feature)
    ]

    name = format_place_name(query.areas[0])
    suggestions = []
    if query.aspects:
        suggestions.append(f"{capitalize_first(knowledge_base.get_aspect_label(query.aspects[0]))} in {name}")
    suggestions.append(f"Tell me about {name}")
    return Answer(
        kind="figures",
        headline=" ".join(sentences) or _describe_no_indicators(knowledge_base, query),
        areas=query.areas,
        aspects=query.aspects,
        sections=tuple(sections),
        footnotes=tuple(dict.fromkeys(filter(None, (city.indicators[key].note for key in shown_ids)))),
        suggestions=tuple(suggestions),
        ignored=tuple(ignored),
    )


def _select_indicator_ids(city: City, query: Query, *, has_topic: bool) -> list[str]:
    """Return the ids of the indicators to show, most relevant first.

    The order is: the cost of the requested home size, the indicators named in `query.text`, and then those of
    `query.aspects`. A query that names nothing gets those of `_DEFAULT_ASPECTS`. A topic's indicators are left out.
    """
    constraints = infer_tenure(city, query)
    named_ids = find_indicator_ids(city, get_subject_text(query))
    if has_topic:
        return [indicator_id for indicator_id in named_ids if not is_topic_indicator(indicator_id)]
    if constraints.is_buying and not query.constraints.is_buying:
        # "2 bed" is a keyword of a rent indicator, but here it gives the size of a home to buy.
        named_ids = [indicator_id for indicator_id in named_ids if not indicator_id.startswith("rent_")]

    is_unspecified = not (query.aspects or named_ids or query.features)
    named_aspects = {aspect for indicator_id in named_ids for aspect in city.indicators[indicator_id].aspects}
    includes_price = is_unspecified or "price" in query.aspects or "price" in named_aspects
    has_home_size = constraints.bedrooms or constraints.home
    cost_ids = _select_cost_indicator_ids(constraints, named_ids) if includes_price and has_home_size else []
    aspect_ids = _select_aspect_indicator_ids(city, _DEFAULT_ASPECTS if is_unspecified else query.aspects)
    if query.school_stage and ("schools" in query.aspects or "schools" in named_aspects):
        stage_ids = _INDICATOR_IDS_BY_STAGE[query.school_stage]
        other_ids = [key for key in (*named_ids, *aspect_ids) if "schools" not in city.indicators[key].aspects]
        named_ids, aspect_ids = list(stage_ids), other_ids
    if cost_ids and constraints.home == "house":
        # The default costs are those of flats.
        aspect_ids = [key for key in aspect_ids if "price" not in city.indicators[key].aspects]
    unique_ids = dict.fromkeys((*cost_ids, *named_ids, *aspect_ids))
    return [indicator_id for indicator_id in unique_ids if indicator_id in city.indicators]


def _select_cost_indicator_ids(constraints: SearchConstraints, named_ids: Sequence[str]) -> list[str]:
    """Return the id of the requested home's cost. A house's price comes with that of each type, and then its rent."""
    indicator_id = select_cost_indicator_id(constraints)
    if indicator_id != "price_house":
        return [indicator_id]
    named_type_ids = [key for key in named_ids if key in _HOUSE_TYPE_INDICATOR_IDS]
    rent_id = select_cost_indicator_id(replace(constraints, is_buying=False, price=None))
    return [*named_type_ids, indicator_id, *_HOUSE_TYPE_INDICATOR_IDS, rent_id]


def _select_aspect_indicator_ids(city: City, aspects: Sequence[Aspect]) -> list[str]:
    """Divide `_MAX_INDICATORS` equally among `aspects`. A single community's share is shown only if it is named."""
    indicator_ids = []
    for aspect in aspects:
        matching_ids = [
            indicator_id
            for indicator_id, indicator in city.indicators.items()
            if aspect in indicator.aspects and not is_single_group_indicator(indicator_id)
        ]
        indicator_ids += matching_ids[: _MAX_INDICATORS // len(aspects)]
    return indicator_ids


def _build_area_lines(
    knowledge_base: KnowledgeBase, area: str, indicator_ids: Sequence[str], indicators: Mapping[str, IndicatorValue]
) -> tuple[Line, ...]:
    lines = []
    for indicator_id in indicator_ids:
        if indicator := indicators.get(indicator_id):
            lines.append(build_indicator_line(knowledge_base, area, indicator))
            # The context includes the adjusted rate, so omit it if that rate has its own line.
            if indicator_id == "crime_rate" and "crime_adjusted" not in indicator_ids:
                lines += map(Line, describe_crime_context(knowledge_base, area))
    return tuple(lines)


def _describe_area_value(
    knowledge_base: KnowledgeBase, area: str, indicator_id: str, indicators: Mapping[str, IndicatorValue]
) -> str:
    name = format_place_name(area)
    if indicator := indicators.get(indicator_id):
        return f"{name}: {describe_indicator(indicator)} ({format_provenance(indicator)})."
    return f"I have no figure for {knowledge_base.city.indicators[indicator_id].name} in {name}."


def _describe_no_indicators(knowledge_base: KnowledgeBase, query: Query) -> str:
    if query.features:
        return f"I have no official figures on {format_list(query.features, 'or')}."
    if query.aspects and knowledge_base.city.indicators:
        labels = format_list(map(knowledge_base.get_aspect_label, query.aspects), "or")
        return f"I have no official figures on {labels}."
    return f"I have no official figures for {knowledge_base.city.name}, only what people say."
