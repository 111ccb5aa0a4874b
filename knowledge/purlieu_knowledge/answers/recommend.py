"""The `recommend` answer: the areas that pass the user's constraints and best match their preferences."""

import re
from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import format_count, format_list
from purlieu_knowledge.answers.components.relaxations import build_no_results_answer
from purlieu_knowledge.answers.components.result_card import build_result_card
from purlieu_knowledge.answers.components.search_summary import (
    build_base_answer,
    build_search_footnotes,
    describe_preference,
)
from purlieu_knowledge.answers.components.shortlist import build_shortlist
from purlieu_knowledge.answers.components.traits import get_search_verdict
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.profiles.scale import MIXED_THRESHOLD
from purlieu_knowledge.search.constraints import ConstraintResult
from purlieu_knowledge.search.ranking import (
    has_next_page,
    select_page,
)
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.documents import OVERALL_ASPECTS
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_MAX_REMOVAL_SUGGESTIONS = 2
_SUBJECT_BY_RESULT_COUNT = {1: "This one is", 2: "These two are", 3: "These three are"}
_BOROUGH_QUESTION_PATTERN = re.compile(r"\b(which|what|best|\w+est) (\w+ )?boroughs?\b", re.IGNORECASE)
_RANKING_FOOTNOTE = "Your wishes count most in the order; safety, transport and amenities count a little."


def build_recommend_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Filter the city's areas by the constraints, rank them, and answer with page `query.page`."""
    shortlist = build_shortlist(knowledge_base, query)
    search, constraint_results, ranked_areas = shortlist.query, shortlist.constraint_results, shortlist.ranked_areas
    # With no passing area, no feature is to blame.
    features = tuple(shortlist.features.evidence_by_feature) if shortlist.passing_areas else query.features
    answer = build_base_answer(knowledge_base, query, search.constraints, constraint_results, features)
    if not shortlist.passing_areas:
        return build_no_results_answer(knowledge_base, answer, search.constraints, constraint_results)

    areas = select_page(knowledge_base, ranked_areas, query.page)
    if not areas:
        removal_messages = (chip.removal_message for chip in answer.chips[:_MAX_REMOVAL_SUGGESTIONS])
        return replace(answer, headline="That's every area that fits.", suggestions=(*removal_messages, "Start over"))

    cards = tuple(
        build_result_card(
            knowledge_base, search, constraint_results, area=area, position=position, features=shortlist.features
        )
        for position, area in enumerate(areas, 1)
    )
    criteria = ["your community"] if shortlist.community_id else []
    criteria += (describe_preference(knowledge_base, search, aspect) for aspect in search.aspects)
    criteria += (f'"{feature}"' for feature in features)
    are_runners_up = shortlist.are_runners_up or query.page > 0
    passing_count = len(shortlist.passing_areas)
    headline_sentences = (
        _describe_results(constraint_results, passing_count, areas, criteria, are_runners_up=are_runners_up),
        _describe_unmet_preferences(knowledge_base, search, areas),
    )
    unknown_aspects = [aspect for aspect in query.aspects if aspect not in (*search.aspects, *OVERALL_ASPECTS)]
    unknown_labels = list(map(knowledge_base.get_aspect_label, unknown_aspects))
    notes = [*answer.notes, *_build_ranking_notes(query, unknown_labels), shortlist.note]
    if shortlist.community_id:
        notes.append(f"The figure that I've ranked on: {knowledge_base.city.indicators[shortlist.community_id].name}.")
    footnotes = [_RANKING_FOOTNOTE] if search.aspects and len(ranked_areas) > 1 else []
    footnotes += build_search_footnotes(knowledge_base, search, cards)
    footnotes += build_loading_footnotes(knowledge_base, lacks_opinions=bool(unknown_aspects))
    return replace(
        answer,
        headline=" ".join(filter(None, headline_sentences)),
        notes=tuple(filter(None, notes)),
        sections=cards,
        footnotes=tuple(footnotes),
        suggestions=_build_suggestions(knowledge_base, areas, has_more=has_next_page(ranked_areas, query.page)),
        ignored=(*answer.ignored, *(IgnoredRequest(label, "no_data") for label in unknown_labels)),
    )


def _describe_results(
    constraint_results: Sequence[ConstraintResult],
    passing_count: int,
    areas: Sequence[str],
    criteria: Sequence[str],
    *,
    are_runners_up: bool,
) -> str:
    """State how many areas pass the constraints that were applied, and name `areas` as the best for `criteria`."""
    superlative = "next best" if are_runners_up else "best"
    scope = f"for {format_list(criteria)}" if criteria else "all round"
    ranking = f"{_SUBJECT_BY_RESULT_COUNT[len(areas)]} {superlative} {scope}: {format_list(areas)}."
    if not constraint_results:
        return ranking
    if not any(result.is_applied for result in constraint_results):
        return f"I can't check your limits. {ranking}"
    qualifier = "" if all(result.is_applied for result in constraint_results) else " the limits that I can check"
    if passing_count == 1:
        return f"Only one area fits{qualifier}: {areas[0]}."
    return f"{format_count(passing_count, 'area')} fit{qualifier}. {ranking}"


def _describe_unmet_preferences(knowledge_base: KnowledgeBase, query: Query, areas: Sequence[str]) -> str:
    """Name the aspects on which none of `areas` is positive, so that "best" is not read as "good"."""
    labels = [
        knowledge_base.get_aspect_label(aspect)
        for aspect in query.aspects
        if all(get_search_verdict(knowledge_base, query, area, aspect).score <= MIXED_THRESHOLD for area in areas)
    ]
    if not labels:
        return ""
    subject = "None stands out" if len(areas) > 1 else "It doesn't stand out"
    return f"{subject} for {format_list(labels, 'or')}."


def _build_ranking_notes(query: Query, unknown_labels: Sequence[str]) -> list[str]:
    """Return a note for each part of `query` that the ranking did not use."""
    notes = []
    if unknown_labels:
        notes.append(f"I know too little about {format_list(unknown_labels)} in these areas to rank on it.")
    if _BOROUGH_QUESTION_PATTERN.search(query.text):
        notes.append("I rank areas, as a borough can vary a great deal. Each one's borough is beside its name.")
    return notes


def _build_suggestions(knowledge_base: KnowledgeBase, areas: Sequence[str], *, has_more: bool) -> tuple[str, ...]:
    suggestions = ["Compare the first two" if len(areas) > 1 else f"Tell me about {areas[0]}"]
    if has_more:
        if knowledge_base.get_verdict(areas[0], "price").verdict != "unknown":
            suggestions.append("Cheaper")
        suggestions.append("Show more areas")
    return tuple(suggestions)
