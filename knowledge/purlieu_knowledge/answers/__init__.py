"""Questions in, Answers out: a module for each kind. No sentence here is generated, so none can be invented."""

from collections.abc import Callable
from dataclasses import replace

from purlieu_knowledge.answers.analyse import analyse
from purlieu_knowledge.answers.assess import assess
from purlieu_knowledge.answers.compare import compare
from purlieu_knowledge.answers.components import indicators as facts
from purlieu_knowledge.answers.components import places
from purlieu_knowledge.answers.components import traits as character
from purlieu_knowledge.answers.components.formatting import listing
from purlieu_knowledge.answers.evidence import evidence
from purlieu_knowledge.answers.figures import figures
from purlieu_knowledge.answers.overview import overview
from purlieu_knowledge.answers.recommend import recommend
from purlieu_knowledge.answers.similar import similar
from purlieu_knowledge.answers.trends import trends
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import AnswerKind, Query

MAX_COMPARED_AREAS = 5

_ANSWERERS: dict[AnswerKind, Callable[[KnowledgeBase, Query], Answer]] = {
    "assess": assess,
    "overview": overview,
    "compare": compare,
    "recommend": recommend,
    "similar": similar,
    "evidence": evidence,
    "figures": figures,
    "trends": trends,
    "analyse": analyse,
}
_NEED_AN_AREA = ("assess", "overview", "compare", "similar", "figures")


def answer_query(knowledge_base: KnowledgeBase, question: Query) -> Answer:
    areas = places.profiled(knowledge_base, question.areas)
    notes = places.readings(knowledge_base, question.areas, question.text) if question.kind != "analyse" else ()
    if len(areas) > MAX_COMPARED_AREAS:
        notes += (
            f"I take {MAX_COMPARED_AREAS} areas at a time, so I've left out {listing(map(format_place_name, areas[MAX_COMPARED_AREAS:]))}.",
        )
    limits = question.constraints
    if "multicultural" in limits.avoid:
        limits = replace(limits, avoid=tuple(aspect for aspect in limits.avoid if aspect != "multicultural"))
        notes += ("I don't search for less diverse areas, so I've left that out.",)
    question = replace(
        question,
        areas=areas[:MAX_COMPARED_AREAS],
        constraints=limits,
        baseline_areas=places.profiled(knowledge_base, question.baseline_areas),
    )
    if not areas and question.kind in _NEED_AN_AREA:
        return Answer("clarify", "Which area do you mean?", aspects=question.aspects)

    answer = _ANSWERERS[_kind(question)](knowledge_base, question)
    credits = facts.sources(figure for section in answer.sections for figure in section.cited_indicators)
    fictional = (
        (f"{knowledge_base.city.name} and all said of it are fictional.",) if knowledge_base.city.fictional else ()
    )
    return replace(answer, notes=(*notes, *answer.notes), footnotes=(*credits, *answer.footnotes, *fictional))


def _kind(question: Query) -> AnswerKind:
    """The kind of answer that suits what is left once places are resolved: two stations may be in one area."""
    if question.kind not in ("assess", "overview", "compare"):
        return question.kind
    limits = question.constraints
    specific = question.aspects or question.community or limits.commute or limits.rent_pcm or limits.price
    if len(question.areas) > 1:
        return "assess" if question.kind == "assess" and specific else "compare"
    vague = set(question.aspects) <= set(character.ALL_ROUND) and not (question.community or limits.commute)
    return "assess" if specific and not (vague and question.kind == "overview") else "overview"
