"""Select and word the reasons for a search result, and its drawbacks, so that each bears on the user's search."""

from collections.abc import Iterator, Sequence

from purlieu_knowledge.answers.components.formatting import format_quantity
from purlieu_knowledge.answers.components.indicators import CitedText, summarize_evidence, summarize_indicator
from purlieu_knowledge.answers.components.station_access import describe_platform_filter, describe_station
from purlieu_knowledge.answers.components.traits import find_main_drawback, find_strengths, get_search_verdict
from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import (
    DEFAULT_COMMUTE_MINUTES,
    ConstraintResult,
    format_destination,
    format_travel_time,
    get_home_cost,
)
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.search.journey_ends import resolve_destination
from purlieu_knowledge.search.platforms import PlatformFilter, find_nearest_match
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.journeys import STREET_LINES
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query

_MAX_REASONS = 3
_MIN_REASONS = 2
_MAX_DRAWBACKS = 2
_MAX_SHORT_COMMUTE_USAGE = 0.75
_MIN_LONG_COMMUTE_USAGE = 0.9
_MAX_COMFORTABLE_BUDGET_USAGE = 0.9
_MIN_TIGHT_BUDGET_USAGE = 0.96
_MIN_FAR_STATION_METRES = 1200
_MIN_NOTABLE_PERCENT = 5
# Aspects that count for or against an area only if the user asked for them.
_PERSONAL_ASPECTS = ("schools", "family", "nightlife", "cultured")
# The indicators that a person would give as a reason, in order of preference, with the sign of a good value.
# `change` is the difference from the city's median area, as in "30% less".
_PLAIN_EVIDENCE = {
    "safety": (
        ("crime_adjusted", -1, "{change} crime than {city}'s middle area, allowing for visitors"),
        ("crime_violence", -1, "{change} violent crime than {city}'s middle area"),
        ("crime_rate", -1, "{change} recorded crime per resident than {city}'s middle area"),
    ),
    "quiet": (
        ("noise", -1, "{value}% of residents live with road, rail or aircraft noise, against {median}% typically"),
    ),
    "green-nature": (("park_share", 1, "{value}% of the land around is park"),),
    "family": (
        ("children", 1, "{value}% of residents are children"),
        ("crime_violence", -1, "{change} violent crime than {city}'s middle area"),
    ),
    "transit-location": (("minutes_to_centre", -1, "about {value} minutes to the centre"),),
}


def select_reasons(
    knowledge_base: KnowledgeBase,
    query: Query,
    constraint_results: Sequence[ConstraintResult],
    area: str,
    first_reason: CitedText | None = None,
) -> list[CitedText]:
    """Return `area`'s strengths on what `query` asks for. If there are too few, add those that suit most people."""
    reasons = [
        *filter(None, [first_reason]),
        *_describe_community(knowledge_base, query, area),
        *_describe_matching_station(knowledge_base, query, area),
        *(_explain_verdict(knowledge_base, verdict) for verdict in select_strengths(knowledge_base, query, area)),
    ]
    cost = get_home_cost(knowledge_base, area, query.constraints)
    other_reasons = [
        *_describe_short_commutes(knowledge_base, query, area),
        *_describe_budget_margin(constraint_results, None if "price" in query.aspects else cost),
        *(
            _explain_verdict(knowledge_base, verdict)
            for verdict in select_general_strengths(knowledge_base, query, area)
        ),
    ]
    return reasons[:_MAX_REASONS] + other_reasons[: max(_MIN_REASONS - len(reasons), 0)]


def select_strengths(knowledge_base: KnowledgeBase, query: Query, area: str) -> list[Verdict]:
    """Return `area`'s positive verdicts on `query.aspects`."""
    verdicts = (get_search_verdict(knowledge_base, query, area, aspect) for aspect in query.aspects)
    return [verdict for verdict in verdicts if verdict.verdict == "positive"]


def select_general_strengths(knowledge_base: KnowledgeBase, query: Query, area: str) -> list[Verdict]:
    """Return `area`'s top positive verdicts outside `query.aspects`, among the aspects that bear on this user."""
    ignored_aspects = (*query.aspects, *query.constraints.avoid, *list_irrelevant_aspects(query))
    strengths = find_strengths(knowledge_base, area, get_home_cost(knowledge_base, area, query.constraints))
    return [verdict for verdict in strengths if verdict.aspect not in ignored_aspects][:_MIN_REASONS]


def select_drawbacks(
    knowledge_base: KnowledgeBase, query: Query, constraint_results: Sequence[ConstraintResult], area: str
) -> list[CitedText]:
    """Return the requested aspects on which `area` falls short, or else its most serious other drawback.

    A negative verdict on an aspect that matters to everyone is always included, and so is one unknown verdict.
    """
    verdicts = [get_search_verdict(knowledge_base, query, area, aspect) for aspect in query.aspects]
    shortfalls = [verdict for verdict in verdicts if verdict.verdict in ("negative", "mixed")]
    shortfalls.sort(key=lambda verdict: verdict.score)
    other_drawback = find_relevant_drawback(knowledge_base, query, area)
    if other_drawback and other_drawback.verdict != "mixed":
        shortfalls.insert(min(len(shortfalls), 1), other_drawback)
    drawbacks = [_explain_verdict(knowledge_base, verdict) for verdict in shortfalls[:_MAX_DRAWBACKS]]
    if not drawbacks:
        drawbacks = list(_describe_practical_drawbacks(knowledge_base, constraint_results, area))[:1]
    if not drawbacks and other_drawback:
        drawbacks = [_explain_verdict(knowledge_base, other_drawback)]
    unknown_verdicts = [verdict for verdict in verdicts if verdict.verdict == "unknown"]
    return drawbacks + [_explain_verdict(knowledge_base, verdict) for verdict in unknown_verdicts[:1]]


def find_relevant_drawback(knowledge_base: KnowledgeBase, query: Query, area: str) -> Verdict | None:
    """Return `area`'s main drawback outside `query.aspects`, among the aspects that bear on this user."""
    ignored_aspects = [*query.aspects, *query.constraints.avoid, *list_irrelevant_aspects(query)]
    if "nightlife" in query.aspects:
        ignored_aspects.append("quiet")
    cost = get_home_cost(knowledge_base, area, query.constraints)
    return find_main_drawback(knowledge_base, area, cost, ignored_aspects=ignored_aspects)


def list_irrelevant_aspects(query: Query) -> list[str]:
    """Return the aspects that don't bear on this user. A budget or a commute supersedes the general verdict."""
    constraints = query.constraints
    aspects = [aspect for aspect in _PERSONAL_ASPECTS if aspect not in query.aspects]
    if constraints.rent_pcm or constraints.price:
        aspects.append("price")
    if constraints.commute:
        aspects.append("transit-location")
    return aspects


def _explain_verdict(knowledge_base: KnowledgeBase, verdict: Verdict) -> CitedText:
    """Return a phrase such as "safer than most: 30% less crime than the middle area"."""
    phrase = describe_verdict(knowledge_base, verdict)
    if verdict.verdict == "unknown":
        return CitedText(phrase)
    phrase = phrase.replace("middling", "only middling")
    is_drawback = verdict.verdict != "positive"
    if verdict.indicators and verdict.aspect in _PLAIN_EVIDENCE:
        evidence = _find_plain_evidence(knowledge_base, verdict, is_drawback=is_drawback)
    else:
        evidence = summarize_evidence(knowledge_base, verdict, as_drawback=is_drawback)
    return CitedText(f"{phrase}: {evidence.text}", evidence.indicators) if evidence else CitedText(phrase)


def _find_plain_evidence(knowledge_base: KnowledgeBase, verdict: Verdict, *, is_drawback: bool) -> CitedText | None:
    """Return the first of `_PLAIN_EVIDENCE` that points the same way as the verdict, or None."""
    indicators = knowledge_base.profiles[verdict.area].indicators
    for indicator_id, good_sign, template in _PLAIN_EVIDENCE[verdict.aspect]:
        indicator = indicators.get(indicator_id)
        if not indicator or not indicator.median:
            continue
        percent = round(100 * (indicator.value / indicator.median - 1))
        if abs(percent) >= _MIN_NOTABLE_PERCENT and (percent * good_sign < 0) == is_drawback:
            change = f"{abs(percent)}% {'more' if percent > 0 else 'less'}"
            text = template.format(
                change=change,
                value=round(indicator.value),
                median=round(indicator.median),
                city=knowledge_base.city.name,
            )
            return CitedText(text, (indicator,))
    return None


def _describe_community(knowledge_base: KnowledgeBase, query: Query, area: str) -> Iterator[CitedText]:
    for indicator_id in find_community_indicator_ids(knowledge_base.city, query.community or "")[:1]:
        if share := knowledge_base.profiles[area].indicators.get(indicator_id):
            yield summarize_indicator(knowledge_base, area, share)


def _describe_matching_station(knowledge_base: KnowledgeBase, query: Query, area: str) -> Iterator[CitedText]:
    platform_filter = PlatformFilter.from_constraints(query.constraints)
    if any(platform_filter):
        match = find_nearest_match(knowledge_base, knowledge_base.city.gazetteer[area], platform_filter)
        if match and match.is_walkable:
            subject = describe_platform_filter(platform_filter._replace(lines=()))
            yield CitedText(f"its {subject} is {describe_station(match)}")


def _describe_short_commutes(knowledge_base: KnowledgeBase, query: Query, area: str) -> Iterator[CitedText]:
    """Yield a phrase for each commute that is well within its limit, or that needs only one train."""
    origin = knowledge_base.city.gazetteer[area]
    step_free = query.constraints.step_free and bool(knowledge_base.city.platforms)
    for commute in query.constraints.commute:
        destination = resolve_destination(knowledge_base, commute.destination)
        if not destination or destination.name == area:
            continue
        journey = knowledge_base.travel_times.plan_journey(origin, destination, commute.mode, step_free=step_free)
        if not journey:
            continue
        lines = [leg.line for leg in journey.legs if leg.line not in STREET_LINES]
        if len(lines) == 1 and all(leg.line != "bus" for leg in journey.legs):
            yield CitedText(f"one train gets you to {format_destination(commute)} ({lines[0]})")
        elif journey.minutes <= _MAX_SHORT_COMMUTE_USAGE * (commute.minutes or DEFAULT_COMMUTE_MINUTES):
            travel_time = format_travel_time(journey.minutes, commute.mode, format_destination(commute))
            yield CitedText(f"it's only about {travel_time}")


def _describe_budget_margin(
    constraint_results: Sequence[ConstraintResult], cost: IndicatorValue | None
) -> Iterator[CitedText]:
    for result in constraint_results:
        if result.kind == "budget" and cost and cost.value <= _MAX_COMFORTABLE_BUDGET_USAGE * result.max_value:
            yield CitedText(f"it's about {format_quantity(result.max_value - cost.value, cost.unit)} under your budget")


def _describe_practical_drawbacks(
    knowledge_base: KnowledgeBase, constraint_results: Sequence[ConstraintResult], area: str
) -> Iterator[CitedText]:
    """Yield a phrase for a tight budget, a commute at its limit, and a distant station."""
    for result in constraint_results:
        usage = (result.values or {}).get(area, 0) / (result.max_value or 1)
        if result.kind == "budget" and usage >= _MIN_TIGHT_BUDGET_USAGE:
            yield CitedText("it's at the top of your budget, so many homes there cost more")
        elif result.kind == "commute" and usage >= _MIN_LONG_COMMUTE_USAGE:
            yield CitedText(f"the journey to {result.destination} is close to your limit")
    for station in knowledge_base.travel_times.find_nearby_stations(area)[:1]:
        if station.metres >= _MIN_FAR_STATION_METRES:
            yield CitedText(f"the nearest station is a long walk: {describe_station(station)}")
