"""An area's verdict on schools, for the stage that a user asks about."""

from dataclasses import replace

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.profiles.indicator_scores import IndicatorScore
from purlieu_knowledge.profiles.opinion_scores import OpinionSummary
from purlieu_knowledge.profiles.school_scores import compute_stage_scores
from purlieu_knowledge.profiles.verdicts import build_verdict
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import SchoolStage


def get_schools_verdict(knowledge_base: KnowledgeBase, area: str, stage: SchoolStage | None) -> Verdict:
    """Return the verdict of `area` on the schools of `stage`, or the stored verdict on both if `stage` is None.

    Opinions seldom name a stage, so they are counted but don't affect the score for one.
    """
    stored_verdict = knowledge_base.get_verdict(area, "schools")
    if stage is None or not knowledge_base.city.indicators:
        return stored_verdict
    verdict = build_verdict(
        area,
        "schools",
        indicator_score=knowledge_base.get_cached(_compute_scores, stage).get(area),
        opinions=OpinionSummary(),
        prediction=None,
        primary_indicator_name=f"{stage} schools",
    )
    return replace(
        verdict,
        positive_count=stored_verdict.positive_count,
        negative_count=stored_verdict.negative_count,
        author_counts_by_role=stored_verdict.author_counts_by_role,
        years=stored_verdict.years,
    )


def _compute_scores(knowledge_base: KnowledgeBase, stage: SchoolStage) -> dict[str, IndicatorScore]:
    return compute_stage_scores(knowledge_base.city, knowledge_base.aspects["schools"], stage)
