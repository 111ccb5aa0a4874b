"""The `similar` answer: areas that resemble a reference area, and improve on it in the requested aspects."""

from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.attribution import is_pareto_better
from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import (
    format_indicator_value,
    format_list,
    format_provenance,
    format_quantity,
    merge_phrases,
)
from purlieu_knowledge.answers.components.indicators import CitedText, describe_indicator
from purlieu_knowledge.answers.components.relaxations import build_no_results_answer
from purlieu_knowledge.answers.components.result_card import build_result_card
from purlieu_knowledge.answers.components.search_summary import build_base_answer, build_search_footnotes
from purlieu_knowledge.answers.components.verdicts import describe_verdict, get_aspect_phrases
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import (
    assume_home,
    evaluate_constraints,
    filter_areas,
    find_areas_within,
    get_home_cost,
)
from purlieu_knowledge.search.ranking import filter_better_areas, has_next_page, select_page
from purlieu_knowledge.search.similarity import rank_by_similarity
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import IgnoredRequest, Query, SearchConstraints

# Adjacent areas are trivially similar, so they are not useful results.
_EXCLUSION_RADIUS_KM = 1.5
_MAX_SHARED_TRAITS = 3


def build_similar_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Answer with page `query.page` of the areas most similar to the query's first area."""
    constraints = assume_home(knowledge_base, query.constraints)
    constraint_results = evaluate_constraints(knowledge_base, constraints)
    answer = build_base_answer(knowledge_base, query, constraints, constraint_results)
    query = replace(query, constraints=constraints)
    passing_areas = filter_areas(knowledge_base, constraint_results)
    if not passing_areas:
        return build_no_results_answer(knowledge_base, answer, constraints, constraint_results)

    reference_area = query.areas[0]
    improved_aspects = tuple(
        aspect for aspect in query.aspects if knowledge_base.get_verdict(reference_area, aspect).verdict != "unknown"
    )
    ignored_aspects = [*query.aspects, *query.constraints.avoid]
    if "price" in improved_aspects:
        # `posh` is correlated with price, so matching on it would penalise the cheaper areas.
        ignored_aspects.append("posh")
    candidates = _select_candidates(knowledge_base, passing_areas, reference_area, improved_aspects, query.constraints)
    ranked_areas = rank_by_similarity(
        knowledge_base, candidates, reference_area=reference_area, ignored_aspects=ignored_aspects
    )
    areas = select_page(knowledge_base, ranked_areas, query.page)

    unapplied_labels = [
        knowledge_base.get_aspect_label(aspect) for aspect in query.aspects if aspect not in improved_aspects
    ]
    answer = replace(
        answer,
        notes=(*answer.notes, *_build_notes(knowledge_base, query, improved_aspects)),
        ignored=(*answer.ignored, *(IgnoredRequest(label, "no_data") for label in unapplied_labels)),
    )
    reference_name = format_place_name(reference_area)
    criteria = f"like {reference_name}"
    if improved_aspects:
        comparatives = (get_aspect_phrases(knowledge_base, aspect).comparative for aspect in improved_aspects)
        criteria += f" but {format_list(comparatives)}"
    if not areas:
        # On the first page with nothing to improve, an empty result suggests that the reference area lacks data.
        lacks_data = not query.page and not improved_aspects
        return replace(
            answer,
            headline=f"I know of no {'more areas' if query.page else 'area'} {criteria}.",
            footnotes=build_loading_footnotes(knowledge_base, lacks_opinions=True) if lacks_data else (),
            suggestions=(f"Tell me about {reference_name}", "Help me choose"),
        )

    ranked_query = replace(query, aspects=improved_aspects)
    cards = tuple(
        build_result_card(
            knowledge_base,
            ranked_query,
            constraint_results,
            area=area,
            position=position,
            first_reason=_explain_similarity(knowledge_base, ranked_query, area, ignored_aspects),
        )
        for position, area in enumerate(areas, 1)
    )
    suggestions = [f"Compare {reference_name} and {areas[0]}", f"Tell me about {areas[0]}"]
    if has_next_page(ranked_areas, query.page):
        suggestions.append("Show more areas")
    return replace(
        answer,
        headline=f"{'Also' if query.page else 'Most'} {criteria}: {format_list(areas)}.",
        sections=cards,
        footnotes=(*build_search_footnotes(knowledge_base, query, cards), *build_loading_footnotes(knowledge_base)),
        suggestions=tuple(suggestions),
    )


def _select_candidates(
    knowledge_base: KnowledgeBase,
    areas: Sequence[str],
    reference_area: str,
    improved_aspects: Sequence[Aspect],
    constraints: SearchConstraints,
) -> list[str]:
    """Return the `areas` that are outside `reference_area`'s surroundings and better on all `improved_aspects`."""
    reference_place = knowledge_base.city.gazetteer[reference_area]
    excluded_areas = find_areas_within(knowledge_base, reference_place, _EXCLUSION_RADIUS_KM)
    excluded_areas.update(knowledge_base.expand_place(reference_area))
    candidates = [area for area in areas if area not in excluded_areas]
    for aspect in improved_aspects:
        baseline = knowledge_base.get_verdict(reference_area, aspect)
        if reference_place.kind == "borough" and baseline.indicators and aspect != "price":
            verdicts = (knowledge_base.get_verdict(area, aspect) for area in candidates)
            candidates = [verdict.area for verdict in verdicts if is_pareto_better(knowledge_base, verdict, baseline)]
        else:
            candidates = filter_better_areas(
                knowledge_base, candidates, baseline_areas=[reference_area], aspect=aspect, constraints=constraints
            )
    return candidates


def _build_notes(knowledge_base: KnowledgeBase, query: Query, improved_aspects: Sequence[Aspect]) -> list[str]:
    """Return notes on the unused parts of `query`, and on the reference area's values for `improved_aspects`."""
    reference_area, *omitted_areas = query.areas
    name = format_place_name(reference_area)
    notes = []
    if omitted_areas:
        omitted_names = format_list(map(format_place_name, omitted_areas))
        notes.append(f"I match one area at a time, so I've left out {omitted_names}.")
    if unknown_aspects := [aspect for aspect in query.aspects if aspect not in improved_aspects]:
        labels = format_list(map(knowledge_base.get_aspect_label, unknown_aspects))
        notes.append(f"I know too little about {labels} in {name} to find somewhere better for it.")
    if "price" in improved_aspects and (cost := get_home_cost(knowledge_base, reference_area, query.constraints)):
        notes.append(f"In {name} the {cost.name} is {format_indicator_value(cost)}.")
    for aspect in improved_aspects:
        indicators = knowledge_base.get_verdict(reference_area, aspect).indicators
        if indicators and aspect != "price":
            indicator = indicators[0]
            notes.append(f"To beat, in {name}: {describe_indicator(indicator)} ({format_provenance(indicator)}).")
    return notes


def _explain_similarity(
    knowledge_base: KnowledgeBase, query: Query, area: str, ignored_aspects: Sequence[Aspect]
) -> CitedText:
    """Describe what `area` shares with the reference area, and the saving if `query` asks for a lower price."""
    reference_area = query.areas[0]
    text = _describe_shared_traits(knowledge_base, area, reference_area, ignored_aspects)
    if "price" in query.aspects:
        cost = get_home_cost(knowledge_base, area, query.constraints)
        reference_cost = get_home_cost(knowledge_base, reference_area, query.constraints)
        if cost and reference_cost:
            text += f". It costs about {format_quantity(reference_cost.value - cost.value, cost.unit)} less"
    return CitedText(text)


def _describe_shared_traits(
    knowledge_base: KnowledgeBase, area: str, reference_area: str, ignored_aspects: Sequence[Aspect]
) -> str:
    """Name the aspects on which both areas are positive, in order of `reference_area`'s score."""
    reference_verdicts = knowledge_base.profiles[reference_area].verdicts.values()
    phrases = []
    for reference_verdict in sorted(reference_verdicts, key=lambda verdict: -verdict.score):
        if reference_verdict.aspect in (*ignored_aspects, "multicultural"):
            continue
        verdict = knowledge_base.get_verdict(area, reference_verdict.aspect)
        if verdict.verdict == reference_verdict.verdict == "positive":
            phrases.append(describe_verdict(knowledge_base, verdict))
    name = format_place_name(reference_area)
    if not phrases:
        return f"the closest match to {name} over all that I know of both"
    return f"like {name}, it is {format_list(merge_phrases(phrases[:_MAX_SHARED_TRAITS]))}"
