"""Select an area's strengths, weaknesses and main drawback from its verdicts.

Where a function takes `cost`, that value replaces the default rent and sale price in the verdict on price.
"""

from collections.abc import Collection
from dataclasses import replace

from purlieu_knowledge.answers.components.attribution import is_worse_than_median
from purlieu_knowledge.answers.components.formatting import format_list, format_people_count, merge_phrases
from purlieu_knowledge.answers.components.verdicts import describe_verdict, get_non_resident_majority
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.profiles.scale import classify_score, scale_percentile
from purlieu_knowledge.search.constraints import get_home_cost
from purlieu_knowledge.search.schools import get_schools_verdict
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, OVERALL_ASPECTS, Aspect
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query, SearchConstraints

ESSENTIAL_ASPECTS = ("price", "safety", "transit-location")
"""The aspects to cover when a query names none."""

_MAX_SUMMARY_TRAITS = 2
# The importance of a weakness to a typical user.
_SEVERITY_WEIGHTS = {
    "safety": 1.3,
    "price": 1.1,
    "transit-location": 1.1,
    "quiet": 0.9,
    "general": 0.9,
    "green-nature": 0.8,
}
_DEFAULT_SEVERITY_WEIGHT = 0.45
_ZERO_SEVERITY_SCORE = 0.5
# Most areas have no cultural venue, and `family` is a composite of aspects that are reported separately.
_NON_DRAWBACK_ASPECTS = ("cultured", "family")


def get_requested_cost(
    knowledge_base: KnowledgeBase, area: str, constraints: SearchConstraints
) -> IndicatorValue | None:
    """Return `area`'s cost for the home in `constraints`, or None if they specify no budget, tenure or size."""
    if constraints.rent_pcm or constraints.price or constraints.is_buying or constraints.bedrooms or constraints.home:
        return get_home_cost(knowledge_base, area, constraints)
    return None


def get_adjusted_verdict(
    knowledge_base: KnowledgeBase, area: str, aspect: Aspect, cost: IndicatorValue | None
) -> Verdict:
    """Return `area`'s verdict on `aspect`. A verdict on price is rescored from `cost`, if that is given."""
    verdict = knowledge_base.get_verdict(area, aspect)
    if not cost or aspect != "price":
        return verdict
    score = round(float(scale_percentile(1 - cost.rank, knowledge_base.aspects["price"].bands)), 4)
    judgement = classify_score(score)
    # Shift the interval with the score, and clip it to the score range.
    low, high = (min(max(bound + score - verdict.score, -1), 1) for bound in (verdict.low, verdict.high))
    return replace(
        verdict,
        verdict=judgement,
        basis="both" if verdict.basis == "both" else "figures",
        score=score,
        low=low,
        high=high,
        indicators=(cost,),
        opinion_divergence=verdict.opinion_divergence if judgement == verdict.verdict else None,
    )


def get_search_verdict(knowledge_base: KnowledgeBase, query: Query, area: str, aspect: Aspect) -> Verdict:
    """Return `area`'s verdict on `aspect`, for the home and the school stage that `query` searches for."""
    if aspect == "schools":
        return get_schools_verdict(knowledge_base, area, query.school_stage)
    return get_adjusted_verdict(knowledge_base, area, aspect, get_home_cost(knowledge_base, area, query.constraints))


def find_strengths(knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None = None) -> list[Verdict]:
    """Return `area`'s positive verdicts, highest lower bound first."""
    verdicts = _select_evaluative_verdicts(knowledge_base, area, cost)
    strengths = [verdict for verdict in verdicts if verdict.verdict == "positive"]
    return sorted(strengths, key=lambda verdict: verdict.low, reverse=True)


def find_weaknesses(knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None = None) -> list[Verdict]:
    """Return `area`'s negative verdicts, most severe first."""
    weaknesses = [
        verdict
        for verdict in _select_evaluative_verdicts(knowledge_base, area, cost)
        if verdict.verdict == "negative" and verdict.aspect not in _NON_DRAWBACK_ASPECTS
    ]
    return sorted(weaknesses, key=_compute_severity, reverse=True)


def find_main_drawback(
    knowledge_base: KnowledgeBase,
    area: str,
    cost: IndicatorValue | None = None,
    *,
    ignored_aspects: Collection[Aspect] = (),
) -> Verdict | None:
    """Return `area`'s most severe drawback, or None if it has none.

    A drawback is a negative verdict, a mixed one that is worse than the city's median, or missing crime data.
    """
    candidates = [
        verdict
        for verdict in _select_evaluative_verdicts(knowledge_base, area, cost)
        if verdict.verdict != "positive" and verdict.aspect not in (*ignored_aspects, *_NON_DRAWBACK_ASPECTS)
    ]
    safety_verdict = knowledge_base.get_verdict(area, "safety")
    if safety_verdict.missing_indicator and safety_verdict.verdict == "unknown":
        candidates.append(safety_verdict)
    for verdict in sorted(candidates, key=_compute_severity, reverse=True):
        if verdict.verdict != "mixed" or is_worse_than_median(knowledge_base, verdict):
            return verdict
    return None


def describe_no_drawback(knowledge_base: KnowledgeBase, area: str) -> str:
    """Return the phrase that replaces a drawback. It states how much evidence there is for having none."""
    profile = knowledge_base.profiles[area]
    if profile.author_count:
        return f"no common complaint among {format_people_count(profile.author_count)}"
    return "nothing else in its figures is poor" if profile.indicators else "I know too little of it to name one"


def summarize_traits(knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None = None) -> str:
    """Return a phrase such as "well connected, but not cheap", or "" if `area` has no strength or weakness."""
    clauses = []
    for verdicts in (find_strengths(knowledge_base, area, cost), find_weaknesses(knowledge_base, area, cost)):
        if phrases := [describe_verdict(knowledge_base, verdict) for verdict in verdicts[:_MAX_SUMMARY_TRAITS]]:
            clauses.append(format_list(merge_phrases(phrases)))
    return ", but ".join(clauses)


def _select_evaluative_verdicts(knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None) -> list[Verdict]:
    """Return the verdicts that can be a strength or a weakness.

    This excludes predictions, descriptive aspects, and overall ratings that come mostly from visitors or hosts.
    """
    return [
        get_adjusted_verdict(knowledge_base, area, verdict.aspect, cost)
        for verdict in knowledge_base.profiles[area].verdicts.values()
        if verdict.basis not in ("none", "predicted")
        and verdict.aspect not in DESCRIPTIVE_ASPECTS
        and not (verdict.aspect in OVERALL_ASPECTS and get_non_resident_majority(verdict))
    ]


def _compute_severity(verdict: Verdict) -> float:
    return (_ZERO_SEVERITY_SCORE - verdict.score) * _SEVERITY_WEIGHTS.get(verdict.aspect, _DEFAULT_SEVERITY_WEIGHT)
