"""Direct answers on the topics that people check before moving: floods, council tax, broadband, noise, air and age."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import format_list, format_number, format_quantity
from purlieu_knowledge.geography.flight_paths import find_flight_path
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.indicator_lookup import find_indicator_ids
from purlieu_knowledge.search.sites import Site, get_site_indicators
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_HIGH_RANK = 0.7
_LOW_RANK = 0.3
_MIN_WIDESPREAD_FLOOD_PERCENT = 25
_FLOOD_ZONE_MEANINGS = {
    1: "the lowest risk from rivers and the sea",
    2: "a medium risk from rivers or the sea, before allowing for defences",
    3: "the highest risk from rivers or the sea, before allowing for defences",
}


@dataclass(frozen=True)
class Topic:
    """A subject with its own headline.

    Attributes:
        label: The name to report if there is no data.
        pattern: Matches a request for the topic, even in a city that has none of its indicators.
        id_prefixes: The prefixes of its indicators' ids.
        describe_values: Returns the headline sentence for a site, from one or more values with the most relevant first.
    """

    label: str
    pattern: re.Pattern[str]
    id_prefixes: tuple[str, ...]
    describe_values: Callable[[KnowledgeBase, Site, Sequence[IndicatorValue]], str]


class TopicReplies(NamedTuple):
    sentences: list[str]
    indicators: list[IndicatorValue]
    """The values that the sentences rest on."""
    ignored: list[IgnoredRequest]
    """The topics that have no data."""


def get_subject_text(query: Query) -> str:
    """Return the words of `query` that may name an indicator."""
    return ". ".join(filter(None, (query.text, query.topic, *query.features)))


def is_topic_indicator(indicator_id: str) -> bool:
    return any(indicator_id.startswith(topic.id_prefixes) for topic in _TOPICS)


def find_topics(knowledge_base: KnowledgeBase, query: Query) -> list[Topic]:
    """Return the topics that `query` asks about, in message order."""
    text = mask_places(knowledge_base.city.gazetteer, get_subject_text(query), include_landmarks=True)
    offsets = {topic: match.start() for topic in _TOPICS if (match := topic.pattern.search(text))}
    return sorted(offsets, key=offsets.__getitem__)


def describe_topics(knowledge_base: KnowledgeBase, site: Site, query: Query) -> TopicReplies:
    """Answer each topic in `query` at `site`. The aspect `quiet` implies noise, where that is measured."""
    indicators = get_site_indicators(knowledge_base, site)
    topics = find_topics(knowledge_base, query)
    if "quiet" in query.aspects:
        # Without a measurement, the verdict on `quiet` answers the question.
        topics = [topic for topic in topics if topic is not NOISE_TOPIC]
        if "noise" in indicators:
            topics.append(NOISE_TOPIC)
    sentences, stated_values, ignored = [], [], []
    for topic in topics:
        if values := _select_topic_values(knowledge_base, query, topic, indicators):
            sentences.append(topic.describe_values(knowledge_base, site, values))
            stated_values += values
        else:
            sentences.append(f"I have no figures on {topic.label} for {site.name}.")
            ignored.append(IgnoredRequest(topic.label, "no_data"))
    return TopicReplies(sentences, stated_values, ignored)


def _select_topic_values(
    knowledge_base: KnowledgeBase, query: Query, topic: Topic, indicators: Mapping[str, IndicatorValue]
) -> list[IndicatorValue]:
    """Return the elements of `indicators` on `topic`: those that `query` names, or all if it names none."""
    city = knowledge_base.city
    topic_ids = [key for key in city.indicators if key.startswith(topic.id_prefixes) and key in indicators]
    named_ids = [key for key in find_indicator_ids(city, get_subject_text(query)) if key in topic_ids]
    # Only a postcode has a flood zone, which is more specific than the shares around it.
    selected_ids = ["flood_zone"] if "flood_zone" in topic_ids else named_ids or topic_ids
    return [indicators[indicator_id] for indicator_id in selected_ids]


def _describe_flood_risk(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    numbers = {value.indicator_id: value.value for value in values}
    if "flood_zone" in numbers:
        zone = numbers["flood_zone"]
        return (
            ", ".join(filter(None, (f"{site.name} is in flood zone {zone:g}", _FLOOD_ZONE_MEANINGS.get(int(zone)))))
            + "."
        )
    name = format_place_name(site.area)
    high_percent, medium_percent = numbers.get("flood_share", 0), numbers.get("flood_share_medium", 0)
    if not high_percent and not medium_percent:
        return f"{name} is clear of the flood zones for rivers and the sea, or very nearly."
    extent = "Much" if high_percent + medium_percent >= _MIN_WIDESPREAD_FLOOD_PERCENT else "A small part"
    zones = [
        f"{high_percent:g}% in zone 3, the highest risk" if high_percent else "",
        f"{medium_percent:g}% in zone 2" if medium_percent else "",
    ]
    shares = ", and ".join(filter(None, zones)).replace("% in", "% of postcodes are in", 1)
    advice = "Give me a full postcode to check one address."
    return f"{extent} of {name} is in a flood zone, before allowing for defences: {shares}. {advice}"


def _describe_council_tax(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    tax = values[0]
    monthly_amount = format_quantity(round(tax.value / 12), tax.unit, symbol_only=True)
    council = knowledge_base.city.gazetteer[tax.scope].short_name if tax.scope else site.name
    place = site.name if council == site.name else f"{site.name} ({council} council)"
    comparison = _compare_with_city(
        knowledge_base, tax, "lower than in most of", "about usual for", "higher than in most of"
    )
    return (
        f"In {place}, {tax.name} is {format_quantity(tax.value, tax.unit)}, or {monthly_amount} a month: {comparison}."
    )


def _describe_broadband(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    coverage = values[0]
    place = f"{format_place_name(coverage.scope)}, which includes {site.name}," if coverage.scope else site.name
    comparison = _compare_with_city(
        knowledge_base, coverage, "fewer than in most of", "about usual for", "more than in most of"
    )
    return f"{coverage.value:g}% of premises in {place} can get {coverage.name}: {comparison}."


def _describe_noise(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    """State the exposure to transport noise, which is `values[0]`, and any flight path."""
    noise = values[0]
    place = f"around {site.name}" if site.location and noise.scope else f"in {format_place_name(site.area)}"
    comparison = _compare_with_city(
        knowledge_base, noise, "fewer than in most of", "about usual for", "more than in most of"
    )
    sentence = f"{noise.value:g}% of residents {place} live with transport noise: {comparison}."
    return " ".join(filter(None, (sentence, describe_flight_path(knowledge_base, site))))


def describe_flight_path(knowledge_base: KnowledgeBase, site: Site) -> str:
    """Return a sentence on the aircraft over `site`, or "" for a borough or a point under no flight path."""
    if knowledge_base.city.gazetteer[site.area].kind == "borough":
        return ""
    airport = find_flight_path(knowledge_base.city, site.latitude, site.longitude)
    return f"It is under the flight path for {airport}, so expect aircraft noise." if airport else ""


def _describe_air(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    pollutant = values[0]
    place = f"at {site.name}" if site.location and pollutant.scope else f"in {format_place_name(site.area)}"
    comparison = _compare_with_city(
        knowledge_base, pollutant, "cleaner than in most of", "about usual for", "more polluted than in most of"
    )
    level = format_quantity(pollutant.value, pollutant.unit)
    return f"The air {place} is {comparison}: {level} of {pollutant.name}, against {format_number(pollutant.median)}."


def _describe_ages(knowledge_base: KnowledgeBase, site: Site, values: Sequence[IndicatorValue]) -> str:
    shares = format_list(f"{value.value:.0f}% are {value.name.removeprefix('people ')}" for value in values)
    distinctive_value = max(values, key=lambda value: value.rank)
    name = format_place_name(site.area)
    sentence = f"Of {name}'s residents, {shares}."
    if distinctive_value.rank >= _HIGH_RANK:
        sentence += f" It has more {distinctive_value.name} than most of {knowledge_base.city.name}."
    return sentence


def _compare_with_city(knowledge_base: KnowledgeBase, value: IndicatorValue, low: str, middle: str, high: str) -> str:
    """Return the phrase for the rank of `value`, followed by the city's name."""
    phrase = low if value.rank <= _LOW_RANK else high if value.rank >= _HIGH_RANK else middle
    return f"{phrase} {knowledge_base.city.name}"


def _compile_words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


NOISE_TOPIC = Topic(
    "noise", _compile_words(r"nois\w+|loud|planes?|aircraft|flight ?paths?"), ("noise",), _describe_noise
)
_TOPICS = (
    Topic("flood risk", _compile_words(r"flood\w*"), ("flood_",), _describe_flood_risk),
    Topic("council tax", _compile_words(r"council ?tax"), ("council_tax",), _describe_council_tax),
    Topic(
        "broadband",
        _compile_words(r"broadband|internet|wi-?fi|fib(?:re|er)|gigabit"),
        ("broadband",),
        _describe_broadband,
    ),
    NOISE_TOPIC,
    Topic(
        "air quality", _compile_words(r"air|pollut\w+|smog|fumes|asthma|no2|pm ?2\.?5"), ("no2", "pm25"), _describe_air
    ),
    Topic(
        "residents' ages",
        _compile_words(
            r"(?:my|our|what|average|same) age|age (?:groups?|profile|range|mix)"
            r"|(?:young|old|older|retired) (?:people|crowd)"
        ),
        ("children", "young_adults", "aged_", "over_65s"),
        _describe_ages,
    ),
)
