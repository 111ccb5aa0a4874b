"""The `explain` answer: why an area was, or wasn't, on the user's shortlist."""

from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.advantages import find_advantages
from purlieu_knowledge.answers.components.constraint_failures import describe_failures
from purlieu_knowledge.answers.components.formatting import format_count, format_list
from purlieu_knowledge.answers.components.reasons import select_reasons
from purlieu_knowledge.answers.components.result_card import build_result_card
from purlieu_knowledge.answers.components.search_summary import build_search_footnotes
from purlieu_knowledge.answers.components.shortlist import Shortlist, build_shortlist
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.ranking import PAGE_SIZE, select_page
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Query

_MAX_ADVANTAGES = 2
_MAX_PAGE_COUNT = 10


def build_explain_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Run the user's search again, and state where each of `query.areas`, or of the last results, stands in it."""
    search = query.context.search
    if not search:
        return Answer(
            kind="explain",
            headline="I haven't made you a shortlist yet. Tell me your budget and where you travel to.",
            areas=query.areas,
            suggestions=("Help me choose", *(f"Tell me about {format_place_name(area)}" for area in query.areas[:1])),
        )

    shortlist = build_shortlist(knowledge_base, search)
    listed_areas = _find_listed_areas(knowledge_base, query, shortlist)
    requested_areas = query.areas or tuple(listed_areas[-PAGE_SIZE:])
    if not requested_areas:
        return Answer("explain", "No area is within all your limits.", suggestions=("Show the shortlist",))

    sentences, cards = [], []
    for requested_area in requested_areas:
        area = _select_best_area(knowledge_base, shortlist, requested_area)
        if area != requested_area:
            sentences.append(f"I list areas, and the best fit in {format_place_name(requested_area)} is {area}.")
        sentences.append(_explain_area(knowledge_base, shortlist, area, listed_areas))
        if area in shortlist.passing_areas:
            card = build_result_card(
                knowledge_base, shortlist.query, shortlist.constraint_results, area=area, features=shortlist.features
            )
            cards.append(replace(card, result=None))
    return Answer(
        kind="explain",
        headline=" ".join(sentences),
        areas=requested_areas,
        sections=tuple(cards),
        footnotes=build_search_footnotes(knowledge_base, shortlist.query, cards),
        suggestions=_build_suggestions(requested_areas[0], listed_areas),
    )


def _find_listed_areas(knowledge_base: KnowledgeBase, query: Query, shortlist: Shortlist) -> list[str]:
    """Return the areas that the user has been shown for the search, in order.

    `last_results` may instead be the areas of a later comparison, so it counts only if it is a page of the search.
    """
    last_results = list(query.context.last_results)
    if shortlist.query.kind == "similar":
        return last_results
    pages = [select_page(knowledge_base, shortlist.ranked_areas, index) for index in range(_MAX_PAGE_COUNT)]
    last_page_index = pages.index(last_results) if last_results and last_results in pages else shortlist.query.page
    return [area for page in pages[: last_page_index + 1] for area in page]


def _select_best_area(knowledge_base: KnowledgeBase, shortlist: Shortlist, place_name: str) -> str:
    """Return the best passing area of a borough, or else `place_name` itself."""
    names = knowledge_base.expand_place(place_name)
    return next((area for area in (*shortlist.ranked_areas, *shortlist.passing_areas) if area in names), place_name)


def _explain_area(knowledge_base: KnowledgeBase, shortlist: Shortlist, area: str, listed_areas: Sequence[str]) -> str:
    search, name = shortlist.query, format_place_name(area)
    if area not in shortlist.passing_areas:
        failures = describe_failures(knowledge_base, area, search.constraints, shortlist.constraint_results)
        return f"{name} isn't on the list: {'; '.join(failures) or 'no part of it is within all your limits'}."
    has_limits = any(result.is_applied for result in shortlist.constraint_results)
    if area in listed_areas:
        reasons = select_reasons(knowledge_base, search, shortlist.constraint_results, area)
        clauses = ["it's within your limits"] * has_limits + [reason.text for reason in reasons[:1]]
        return f"{name} is on the list: {'; '.join(clauses) or 'it does best all round'}."

    sentences = [
        f"{name} is within your limits, but others came higher." if has_limits else f"Others came above {name}."
    ]
    if search.kind == "similar":
        return f"{sentences[0]} They are more like {format_list(map(format_place_name, search.areas or ('it',)))}."
    if area in shortlist.ranked_areas:
        rank = shortlist.ranked_areas.index(area) + 1
        if rank <= len(listed_areas):
            return f"{name} suits you too. I left it off only because it's next to an area on the list."
        sentences.append(f"It's number {rank} of {format_count(len(shortlist.ranked_areas), 'area')}.")
    for listed_area in listed_areas[:PAGE_SIZE]:
        if advantages := find_advantages(knowledge_base, search, listed_area, area)[:_MAX_ADVANTAGES]:
            sentences.append(f"{listed_area} is {format_list(advantage.phrase for advantage in advantages)}.")
            break
    else:
        sentences.append("On what you asked for it's no worse; safety, transport and amenities set the order.")
    return " ".join(sentences)


def _build_suggestions(area: str, listed_areas: Sequence[str]) -> tuple[str, ...]:
    name = format_place_name(area)
    suggestions = [f"Tell me about {name}", "Show the shortlist"]
    if rival_area := next((listed_area for listed_area in listed_areas if listed_area != area), None):
        suggestions.insert(0, f"Compare {name} and {rival_area}")
    return tuple(suggestions)
