"""Combine an indicator score, an opinion score and a prediction into a verdict, in that order of precedence."""

from dataclasses import replace
from typing import Literal

from purlieu_knowledge.profiles.indicator_scores import IndicatorScore
from purlieu_knowledge.profiles.opinion_scores import OpinionSummary
from purlieu_knowledge.profiles.scale import MIXED_THRESHOLD, Estimate, classify_score
from purlieu_knowledge.values.documents import OVERALL_ASPECTS, Aspect
from purlieu_knowledge.values.profiles import Basis, Verdict

# Smaller than the width of the mixed range, so that opinions cannot reverse the verdict of the indicators.
_MAX_ADJUSTMENT = 0.6
# The total vote weight at which opinions have half of their maximum influence.
_HALF_INFLUENCE_WEIGHT = 12
_MIN_STRONG_WEIGHT = 3
_MIN_LOCAL_WEIGHT = 2
# An unweighted share of votes that contradicts the indicators clearly enough to report.
_MIN_DISSENT_SHARE = 0.75
_SCORE_DECIMALS = 4
_LOCAL_KNOWLEDGE_ASPECTS = ("safety", "price", "live", "schools")
_SCORE_RANGES = {"negative": (-1, -0.34), "mixed": (-MIXED_THRESHOLD, MIXED_THRESHOLD), "positive": (0.34, 1)}


def build_verdict(
    area: str,
    aspect: Aspect,
    *,
    indicator_score: IndicatorScore | None,
    opinions: OpinionSummary,
    prediction: Estimate | None,
    primary_indicator_name: str | None,
) -> Verdict:
    """Build the verdict on `aspect` for `area`. It is "unknown" if no input is sufficient.

    `primary_indicator_name` is the display name of the aspect's first primary indicator in the city, if there is one.
    It is reported as missing when `indicator_score` is None.
    """
    verdict = Verdict(
        area=area,
        aspect=aspect,
        positive_count=opinions.positive_count,
        negative_count=opinions.negative_count,
        author_counts_by_role=opinions.author_counts_by_role,
        years=opinions.years,
        indicators=indicator_score.indicators if indicator_score else (),
        missing_indicator=None if indicator_score else primary_indicator_name,
    )
    if indicator_score:
        if opinions.is_from_hosts:
            opinions = replace(opinions, estimate=None)
        basis: Basis = "both" if opinions.estimate else "figures"
        verdict = _apply_estimate(verdict, basis, _adjust_indicator_score(indicator_score, opinions))
        return replace(verdict, opinion_divergence=_detect_opinion_divergence(indicator_score, opinions))
    if opinions.estimate and _has_sufficient_opinions(
        aspect, opinions, opinions.estimate.score, is_indicator_missing=bool(primary_indicator_name)
    ):
        return _apply_estimate(verdict, "opinions", opinions.estimate)
    if prediction and _is_decisive(prediction):
        return _apply_estimate(verdict, "predicted", prediction)
    return verdict


def _apply_estimate(verdict: Verdict, basis: Basis, estimate: Estimate) -> Verdict:
    """Return a copy of `verdict` with the class of `estimate`, and its score and bounds clipped to [-1, 1]."""
    score, low, high = (
        round(min(1, max(-1, value)), _SCORE_DECIMALS) for value in (estimate.score, estimate.low, estimate.high)
    )
    return replace(verdict, verdict=classify_score(estimate.score), basis=basis, score=score, low=low, high=high)


def _adjust_indicator_score(indicator_score: IndicatorScore, opinions: OpinionSummary) -> Estimate:
    """Shift the indicator score by the opinion score. The interval narrows if they agree, and widens otherwise."""
    score = indicator_score.score
    half_width = indicator_score.interval_half_width
    if opinions.estimate:
        influence = opinions.weight / (opinions.weight + _HALF_INFLUENCE_WEIGHT)
        adjustment = _MAX_ADJUSTMENT * influence * opinions.estimate.score
        if adjustment * score > 0:
            adjustment *= 1 - abs(score)  # Keeps the sum within [-1, 1].
        score += adjustment
        if opinions.local_weight < _MIN_STRONG_WEIGHT:
            # Votes from visitors and hosts, and old votes, may reorder areas but not change their verdicts.
            min_score, max_score = _SCORE_RANGES[classify_score(indicator_score.score)]
            score = min(max(score, min_score), max_score)
        half_width *= 1 + influence * (abs(opinions.estimate.score - indicator_score.score) - 0.5)
    return Estimate(score=score, low=score - half_width, high=score + half_width)


def _detect_opinion_divergence(
    indicator_score: IndicatorScore, opinions: OpinionSummary
) -> Literal["better", "worse"] | None:
    """Return the direction in which the opinions contradict the indicators, or None if they do not."""
    if not opinions.estimate:
        return None
    indicator_class = classify_score(indicator_score.score)
    opinion_class = classify_score(opinions.estimate.score) if opinions.weight >= _MIN_STRONG_WEIGHT else None
    # Answers show the unweighted counts, so a contradiction in those is reported even if their weight is low.
    positive_share = opinions.positive_share
    if indicator_class != "positive" and opinion_class == "positive":
        return "better"
    if indicator_class == "negative" and positive_share >= _MIN_DISSENT_SHARE:
        return "better"
    if indicator_class != "negative" and opinion_class == "negative":
        return "worse"
    if indicator_class == "positive" and positive_share <= 1 - _MIN_DISSENT_SHARE:
        return "worse"
    return None


def _has_sufficient_opinions(
    aspect: Aspect, opinions: OpinionSummary, opinion_score: float, *, is_indicator_missing: bool
) -> bool:
    """Return whether `opinions` can give a verdict without an indicator score."""
    opinion_class = classify_score(opinion_score)
    is_strong = opinions.weight >= _MIN_STRONG_WEIGHT
    has_local_votes = opinions.local_weight >= _MIN_LOCAL_WEIGHT
    # Hosts' praise can show that an area has something, but not how good it is overall, nor that it is mediocre.
    if opinions.is_from_hosts and (opinion_class == "mixed" or aspect in OVERALL_ASPECTS):
        return False
    # Weak evidence scores near 0 whatever its polarity, so "mixed" needs more weight than the other classes.
    if opinion_class == "mixed" and not is_strong:
        return False
    # Almost every area has a few visitors who describe it as close to attractions.
    if aspect == "touristy" and not is_strong and not has_local_votes:
        return False
    requires_local_votes = is_indicator_missing or (aspect in _LOCAL_KNOWLEDGE_ASPECTS and opinion_class != "negative")
    return has_local_votes or not requires_local_votes


def _is_decisive(prediction: Estimate) -> bool:
    """Return whether `prediction` is outside the mixed range and its interval excludes 0.

    A model with no information predicts the mean, so a "mixed" prediction is not evidence.
    """
    return classify_score(prediction.score) != "mixed" and prediction.low * prediction.high > 0
