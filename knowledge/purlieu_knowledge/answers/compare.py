"""The `compare` answer: two or more areas, compared on each aspect and commute."""

from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.advantages import MIN_COMMUTE_DIFFERENCE_MINUTES
from purlieu_knowledge.answers.components.aspect_comparison import MIN_SCORE_DIFFERENCE, TIE_OUTCOME, AspectComparison
from purlieu_knowledge.answers.components.direct_answers import (
    describe_budget_fit,
    describe_community_share,
    format_commute_time,
)
from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.answers.components.pick import pick_area
from purlieu_knowledge.answers.components.quote_selection import select_supporting_quote
from purlieu_knowledge.answers.components.reasons import list_irrelevant_aspects
from purlieu_knowledge.answers.components.station_access import describe_station_access
from purlieu_knowledge.answers.components.traits import (
    ESSENTIAL_ASPECTS,
    describe_no_drawback,
    find_main_drawback,
    find_strengths,
    get_requested_cost,
)
from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import assume_home, estimate_commute_minutes, format_destination
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import OVERALL_ASPECTS, Aspect, Quote
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Commute, Query

MAX_COMPARED_AREAS = 5
"""The largest number of areas in one comparison. `answer_query` applies it to every kind of answer."""

_MAX_QUOTES = 4
_MAX_OVERVIEW_SUGGESTIONS = 2
# In order of priority.
_FOLLOW_UP_ASPECTS = ("safety", "price", "green-nature", "nightlife")


def build_compare_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Compare `query.areas` on `query.aspects`, and on the cost and commutes of the user's search, and pick one.

    With no aspect that can be compared, the search's aspects are used, or else `ESSENTIAL_ASPECTS`.
    """
    areas = query.areas
    user_query = _merge_search(knowledge_base, query)
    constraints = user_query.constraints
    notes = [note for area in areas for note in describe_community_share(knowledge_base, area, query)]
    requested_aspects = [aspect for aspect in query.aspects if _is_comparable(knowledge_base, areas, aspect)]
    if len(requested_aspects) < len(query.aspects):
        notes.append("Too few people speak of living in each, so I've compared them on what can be measured.")

    search_aspects = [aspect for aspect in user_query.aspects if _is_comparable(knowledge_base, areas, aspect)]
    aspects = (search_aspects if query.asks_for_pick else requested_aspects or search_aspects) or ESSENTIAL_ASPECTS
    shown_aspects = dict.fromkeys((*aspects, "price") if query.context.search or constraints.commute else aspects)
    comparison_query = replace(user_query, aspects=query.aspects)
    comparisons = [AspectComparison(knowledge_base, comparison_query, aspect) for aspect in shown_aspects]
    commute_sections = [_build_commute_section(knowledge_base, user_query, commute) for commute in constraints.commute]
    pick = pick_area(knowledge_base, replace(user_query, aspects=tuple(search_aspects or aspects)))

    headline_sentences = [
        comparison.build_headline()
        for comparison in comparisons
        if comparison.aspect in aspects or not requested_aspects
    ]
    if query.constraints.commute or not requested_aspects:
        headline_sentences += (f"{section.heading}." for section in commute_sections)
    if query.asks_for_pick:
        headline_sentences = [pick.reason]
        notes += pick.caveats
    else:
        notes += (note for area in areas for note in describe_budget_fit(knowledge_base, area, user_query))
    station_access = describe_station_access(knowledge_base, query)
    conclusions = tuple(Line(_build_conclusion(knowledge_base, user_query, area, comparisons)) for area in areas)
    return Answer(
        kind="compare",
        headline=" ".join(headline_sentences),
        areas=areas,
        aspects=query.aspects,
        notes=(*notes, *station_access.sentences),
        sections=(
            *_build_aspect_sections(knowledge_base, comparisons, query.context.shown_quotes),
            *commute_sections,
            Section(lines=conclusions),
        ),
        footnotes=(*station_access.footnotes, *build_loading_footnotes(knowledge_base)),
        suggestions=_build_suggestions(knowledge_base, query, comparisons),
        ignored=tuple(station_access.ignored),
        pick=pick.area,
    )


def _merge_search(knowledge_base: KnowledgeBase, query: Query) -> Query:
    """Return `query` with the constraints and preferences of the user's search. Its own take precedence."""
    search = query.context.search
    if not search:
        return query
    stated_fields = {name: value for name, value in vars(query.constraints).items() if value}
    constraints = search.constraints
    if "price" in stated_fields or "rent_pcm" in stated_fields:
        constraints = replace(constraints, rent_pcm=None, price=None, is_buying=False)
    constraints = replace(constraints, **stated_fields)
    return replace(
        query,
        aspects=tuple(dict.fromkeys((*query.aspects, *search.aspects))),
        constraints=assume_home(knowledge_base, constraints),
        community=query.community or search.community,
        school_stage=query.school_stage or search.school_stage,
    )


def _is_comparable(knowledge_base: KnowledgeBase, areas: Sequence[str], aspect: Aspect) -> bool:
    """Return False for an overall aspect whose verdict is unknown in any of `areas`."""
    if aspect not in OVERALL_ASPECTS:
        return True
    return all(knowledge_base.get_verdict(area, aspect).verdict != "unknown" for area in areas)


def _build_commute_section(knowledge_base: KnowledgeBase, query: Query, commute: Commute) -> Section:
    areas, destination = query.areas, format_destination(commute)
    minutes_by_area = estimate_commute_minutes(knowledge_base, commute, step_free=query.constraints.step_free)
    if any(area not in minutes_by_area for area in areas):
        return Section(f"I have no journey times to {destination}")
    select_extreme, comparative = (max, "slower") if query.asks_for_worst else (min, "quicker")
    extreme_minutes = select_extreme(minutes_by_area[area] for area in areas)
    names = [
        format_place_name(area)
        for area in areas
        if abs(minutes_by_area[area] - extreme_minutes) < MIN_COMMUTE_DIFFERENCE_MINUTES
    ]
    outcome = TIE_OUTCOME
    if len(names) < len(areas):
        outcome = f"{format_list(names)} {'is' if len(names) == 1 else 'are'} {comparative}"
    lines = (Line(format_commute_time(minutes_by_area[area], commute), label=format_place_name(area)) for area in areas)
    return Section(f"To {destination}", lines=tuple(lines), outcome=outcome)


def _build_aspect_sections(
    knowledge_base: KnowledgeBase, comparisons: Sequence[AspectComparison], shown_keys: frozenset[str]
) -> list[Section]:
    """Return one section per comparison. Include quotes only if one per verdict stays within `_MAX_QUOTES`."""
    if sum(len(comparison.verdicts) for comparison in comparisons) > _MAX_QUOTES:
        return [comparison.build_section(quotes=()) for comparison in comparisons]
    sections = []
    used_quotes: list[Quote] = []
    for comparison in comparisons:
        section_quotes = []
        for verdict in comparison.verdicts:
            if quote := select_supporting_quote(knowledge_base, [verdict], used_quotes, shown_keys=shown_keys):
                section_quotes.append(quote)
                used_quotes.append(quote)
        sections.append(comparison.build_section(tuple(section_quotes)))
    return sections


def _build_conclusion(
    knowledge_base: KnowledgeBase, query: Query, area: str, comparisons: Sequence[AspectComparison]
) -> str:
    """State the aspects on which `area` is ahead, and its main drawback."""
    name = format_place_name(area)
    won_comparisons = [comparison for comparison in comparisons if comparison.winner == area]
    leading_aspects = [comparison.aspect for comparison in won_comparisons]
    # Winning with a negative verdict is not a reason to recommend the area.
    recommended_aspects = [
        verdict.aspect
        for comparison in won_comparisons
        for verdict in comparison.verdicts
        if verdict.area == area and verdict.verdict != "negative"
    ]
    if recommended_aspects:
        advantage = f"Pick {name} for {format_list(map(knowledge_base.get_aspect_label, recommended_aspects))}"
    elif leading_aspects:
        advantage = f"{name} is ahead on {format_list(map(knowledge_base.get_aspect_label, leading_aspects))}"
    elif other_aspect := _find_other_leading_aspect(knowledge_base, query, area, comparisons):
        leading_aspects = [other_aspect]
        advantage = f"{name} has no clear lead there, but is ahead on {knowledge_base.get_aspect_label(other_aspect)}"
    else:
        advantage = f"{name} has no clear lead"

    cost = get_requested_cost(knowledge_base, area, query.constraints)
    ignored_aspects = [*leading_aspects, *query.constraints.avoid, *list_irrelevant_aspects(query)]
    if drawback := find_main_drawback(knowledge_base, area, cost, ignored_aspects=ignored_aspects):
        return f"{advantage}. The catch: {describe_verdict(knowledge_base, drawback)}."
    return f"{advantage}. The catch: {describe_no_drawback(knowledge_base, area)}."


def _find_other_leading_aspect(
    knowledge_base: KnowledgeBase, query: Query, area: str, comparisons: Sequence[AspectComparison]
) -> Aspect | None:
    """Return `area`'s top strength outside `comparisons` on which it leads every other area, or None."""
    compared_aspects = {comparison.aspect for comparison in comparisons}
    other_areas = [other_area for other_area in query.areas if other_area != area]
    for strength in find_strengths(knowledge_base, area):
        if strength.aspect in (*compared_aspects, *list_irrelevant_aspects(query)):
            continue
        other_verdicts = (knowledge_base.get_verdict(other_area, strength.aspect) for other_area in other_areas)
        if all(
            verdict.verdict != "unknown" and strength.score - verdict.score >= MIN_SCORE_DIFFERENCE
            for verdict in other_verdicts
        ):
            return strength.aspect
    return None


def _build_suggestions(
    knowledge_base: KnowledgeBase, query: Query, comparisons: Sequence[AspectComparison]
) -> tuple[str, ...]:
    names = [format_place_name(area) for area in query.areas]
    compared_aspects = {comparison.aspect for comparison in comparisons}
    suggestions = []
    if next_aspect := next((aspect for aspect in _FOLLOW_UP_ASPECTS if aspect not in compared_aspects), None):
        suggestions.append(f"Compare {format_list(names)} on {knowledge_base.get_aspect_label(next_aspect)}")
    suggestions += [f"Tell me about {name}" for name in names[:_MAX_OVERVIEW_SUGGESTIONS]]
    return tuple(suggestions)
