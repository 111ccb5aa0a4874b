"""The `summary` answer: the search so far, and the areas that the conversation has covered."""

from dataclasses import replace

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.answers.components.search_summary import build_base_answer
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import evaluate_constraints
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Query


def build_summary_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Restate `query.context`, with a chip for each constraint and preference."""
    context = query.context
    search = context.search or Query("recommend")
    constraint_results = evaluate_constraints(knowledge_base, search.constraints)
    answer = build_base_answer(knowledge_base, search, search.constraints, constraint_results)
    lines = tuple(
        Line(format_list(map(format_place_name, areas)), label=label)
        for label, areas in (("Last listed", context.last_results), ("Discussed", context.discussed_areas))
        if areas
    )
    if not (answer.chips or lines):
        return Answer("summary", "You haven't told me anything yet.", suggestions=("Help me choose",))
    return replace(
        answer,
        kind="summary",
        headline="Here is your search so far." if answer.chips else "You have set no limits or wishes yet.",
        sections=(Section(lines=lines),) if lines else (),
        suggestions=("Show the shortlist", "Undo", "Start over") if answer.chips else ("Help me choose",),
    )
