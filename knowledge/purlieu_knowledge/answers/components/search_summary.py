"""The parts of an answer that describe a search itself: its chips, its assumptions and its footnote."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from purlieu_knowledge.answers.components.footnotes import SCHOOL_CATCHMENT_FOOTNOTE
from purlieu_knowledge.answers.components.formatting import format_count
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import (
    DEFAULT_COMMUTE_MINUTES,
    ConstraintResult,
    estimate_commute_minutes,
    format_destination,
    select_cost_indicator_id,
)
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.values.answers import Answer, Chip, Section
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.queries import IgnoredRequest, Query, SearchConstraints

_UNAPPLIED_CAUSES = {
    "budget": 'I have no rents or prices in {city} to check "{label}"',
    "zone": 'I have no fare zones for {city} to check "{label}"',
    "avoid": 'I know too little to check "{label}"',
}
_DEFAULT_UNAPPLIED_CAUSE = 'I can\'t check "{label}"'


def build_base_answer(
    knowledge_base: KnowledgeBase,
    query: Query,
    searched_constraints: SearchConstraints,
    constraint_results: Sequence[ConstraintResult],
    applied_features: Collection[str] = (),
) -> Answer:
    """Return an answer that restates the search. The caller adds the headline and the sections.

    Args:
        query: What the user stated, which is all that the answer's limits and chips hold.
        searched_constraints: `query.constraints`, with any assumed home.
        applied_features: The elements of `query.features` that the ranking used.
    """
    commutes = tuple(replace(commute, destination=format_destination(commute)) for commute in query.constraints.commute)
    notes = _describe_assumptions(knowledge_base, query.constraints, searched_constraints, constraint_results)
    unapplied_requests = dict(_explain_unapplied_requests(knowledge_base, query, constraint_results))
    return Answer(
        kind=query.kind,
        headline="",
        areas=query.areas,
        aspects=query.aspects,
        limits=replace(query.constraints, commute=commutes),
        chips=_build_chips(knowledge_base, query, constraint_results),
        notes=(*notes, *unapplied_requests.values()),
        ignored=(
            *unapplied_requests,
            *(IgnoredRequest(feature, "no_data") for feature in query.features if feature not in applied_features),
        ),
    )


def describe_preference(knowledge_base: KnowledgeBase, query: Query, aspect: Aspect) -> str:
    """Return the label of `aspect`, with the school stage if the query has one: "secondary schools"."""
    label = knowledge_base.get_aspect_label(aspect)
    return f"{query.school_stage} {label}" if aspect == "schools" and query.school_stage else label


def build_search_footnotes(
    knowledge_base: KnowledgeBase, query: Query, result_cards: Sequence[Section]
) -> tuple[str, ...]:
    """Return at most one footnote on the limitations of the costs, times and school data in `result_cards`."""
    cost_indicator_id = select_cost_indicator_id(query.constraints)
    cited_indicators = (indicator for card in result_cards for indicator in card.cited_indicators)
    cost = next((indicator for indicator in cited_indicators if indicator.indicator_id == cost_indicator_id), None)
    sentences = []
    if cost:
        ignores_bedrooms = cost_indicator_id.startswith("price_") and query.constraints.bedrooms
        qualifier = ", and not by number of bedrooms" if ignores_bedrooms else ""
        sentences.append(f"Each cost is the area's {cost.name}, not a listing{qualifier}.")
        if cost_indicator_id == "rent_room":
            sentences.append("Official samples of rooms are small, and adverts often ask more.")
    if result_cards and any(estimate_commute_minutes(knowledge_base, commute) for commute in query.constraints.commute):
        sentences.append("Times are door-to-door estimates.")
    if (query.constraints.step_free or query.constraints.night_tube) and knowledge_base.city.platforms:
        sentences.append(knowledge_base.city.platforms_note)
    if "schools" in query.aspects:
        sentences.append(SCHOOL_CATCHMENT_FOOTNOTE)
    return (" ".join(sentences),) if sentences else ()


def _build_chips(
    knowledge_base: KnowledgeBase, query: Query, constraint_results: Sequence[ConstraintResult]
) -> tuple[Chip, ...]:
    chips = []
    if home_label := _describe_home(query.constraints):
        chips.append(Chip(home_label, "Drop the bedrooms"))
    chips += [result.chip for result in constraint_results]
    for aspect in query.aspects:
        removal_message = f"I don't care about {knowledge_base.get_aspect_label(aspect)}"
        chips.append(Chip(describe_preference(knowledge_base, query, aspect), removal_message))
    chips += [Chip(feature, f"Drop the wish for {feature}") for feature in query.features]
    if query.community:
        chips.append(Chip(f"your community ({query.community})", "Drop my community"))
    return tuple(chips)


def _describe_home(constraints: SearchConstraints) -> str:
    bedrooms, home = constraints.bedrooms, constraints.home
    if bedrooms and home:
        return f"{bedrooms}-bed {home}"
    if bedrooms:
        return format_count(bedrooms, "bedroom")
    return f"a {home}" if home else ""


def _describe_assumptions(
    knowledge_base: KnowledgeBase,
    stated: SearchConstraints,
    searched: SearchConstraints,
    constraint_results: Sequence[ConstraintResult],
) -> Iterator[str]:
    """Yield a note for an assumed home, and for each commute that was given the default limit."""
    if searched.home != stated.home:
        budget = f"{knowledge_base.city.currency}{stated.rent_pcm:,} a month"
        yield f"{budget} won't reach a one-bed here, so I've looked for a room in a shared home."
    applied_destinations = {
        result.destination for result in constraint_results if result.kind == "commute" and result.is_applied
    }
    for commute in stated.commute:
        destination = format_destination(commute)
        if not commute.minutes and destination in applied_destinations:
            yield f"You gave no time for {destination}, so I've allowed {DEFAULT_COMMUTE_MINUTES} minutes."


def _explain_unapplied_requests(
    knowledge_base: KnowledgeBase, query: Query, constraint_results: Sequence[ConstraintResult]
) -> Iterator[tuple[IgnoredRequest, str]]:
    """Yield each constraint or community that the search can't apply, with a note that names it."""
    city = knowledge_base.city
    for result in constraint_results:
        if result.is_applied:
            continue
        label, consequence = result.chip.label, "so I haven't applied that limit."
        if result.kind == "commute" and knowledge_base.travel_times.supports_mode(result.mode):
            note = f'I don\'t know where "{result.destination}" is, {consequence} Which station or postcode is nearest?'
            yield IgnoredRequest(result.destination, "unknown_place"), note
        elif result.kind == "commute":
            note = f"I have no journey times to {result.destination}, {consequence}"
            yield IgnoredRequest(result.destination, "no_data"), note
        else:
            cause = _UNAPPLIED_CAUSES.get(result.kind, _DEFAULT_UNAPPLIED_CAUSE).format(label=label, city=city.name)
            reason: Literal["no_data", "unknown_place"] = (
                "unknown_place" if result.kind in ("near", "exclude") else "no_data"
            )
            yield IgnoredRequest(label, reason), f"{cause}, {consequence}"
    if query.community and not find_community_indicator_ids(city, query.community):
        note = f'I have no figures on that community ("{query.community}"), so it hasn\'t shaped this list.'
        yield IgnoredRequest(query.community, "no_data"), note
