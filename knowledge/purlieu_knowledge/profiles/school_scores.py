"""Score places on schools, for one stage of education or for both."""

from statistics import fmean

from purlieu_knowledge.aspects import AspectDefinition
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.indicator_scores import IndicatorScore, compute_indicator_scores
from purlieu_knowledge.values.queries import SchoolStage

# Nearly every secondary is rated good, so exam results separate areas better than grades do.
_SECONDARY_ASPECT = AspectDefinition("schools", "schools", indicator_weights={"attainment_8": 1}, bands=(0.2, 0.6))


def compute_stage_scores(city: City, aspect: AspectDefinition, stage: SchoolStage) -> dict[str, IndicatorScore]:
    """Return the scores for `stage` by place name. `aspect` is the city's schools aspect, which defines primaries."""
    return compute_indicator_scores(city, aspect if stage == "primary" else _SECONDARY_ASPECT)


def compute_school_scores(city: City, aspect: AspectDefinition) -> dict[str, IndicatorScore]:
    """Return the mean of the primary and secondary scores, by place name.

    A stage with no score for a place is excluded from its mean, and a place with neither score is omitted.
    """
    stage_scores = [compute_stage_scores(city, aspect, "primary"), compute_stage_scores(city, aspect, "secondary")]
    scores = {}
    for place in city.indicator_values:
        if place_stage_scores := [
            scores_by_place[place] for scores_by_place in stage_scores if place in scores_by_place
        ]:
            scores[place] = IndicatorScore(
                score=fmean(stage_score.score for stage_score in place_stage_scores),
                interval_half_width=fmean(stage_score.interval_half_width for stage_score in place_stage_scores),
                indicators=tuple(
                    dict.fromkeys(
                        indicator for stage_score in place_stage_scores for indicator in stage_score.indicators
                    )
                ),
            )
    return scores
