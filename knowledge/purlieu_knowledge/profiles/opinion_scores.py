"""Score each place on each aspect from its votes, weighted by role and age and corrected for source bias.

Arrays of vote counts have two elements: negative, then positive. docs/verdicts.md gives the formulas.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.scale import MIXED_THRESHOLD, Estimate
from purlieu_knowledge.profiles.votes import AreaVotes, SourceRole, VoteGroup
from purlieu_knowledge.values.documents import Aspect, AuthorRole

MIN_AUTHOR_COUNT = 5
"""Votes from fewer authors neither give a verdict nor adjust the indicator score."""
_MIN_TOTAL_WEIGHT = 1.0
# Errors within one source are correlated, so the total weight of its votes saturates at this value.
_MAX_SOURCE_WEIGHT = 60

_HALF_LIFE_YEARS = 6
_MIN_RECENCY_WEIGHT = 0.25
_UNDATED_RECENCY_WEIGHT = 0.6

_LOG_ODDS_PSEUDOCOUNT = 1.5
_LOG_ODDS_SCALE = 0.75
_Z_SCORE_80_PERCENT = 1.2816

# The prior on a source's rates: pseudo-authors, the share of them who vote on an aspect, and the positive share.
_PRIOR_AUTHOR_COUNT = 10
_PRIOR_VOTE_RATE = 0.2
_PRIOR_POSITIVE_SHARES: dict[AuthorRole, float] = {
    "resident": 0.5,
    "guide": 0.7,
    "unknown": 0.6,
    "visitor": 0.8,
    "host": 0.95,
}
# An area's weight in the baseline saturates at this many authors, so that the baseline describes a typical area.
_MAX_BASELINE_AREA_WEIGHT = 20

_LOCAL_ROLES = ("resident", "guide")


class _RoleParameters(NamedTuple):
    weight: float
    baseline_discount: float
    """The share of the source's baseline log-odds to subtract. It is below 1 because a consensus is partly true."""


_ROLE_PARAMETERS: dict[AuthorRole, _RoleParameters] = {
    "resident": _RoleParameters(weight=1.0, baseline_discount=0.5),
    "guide": _RoleParameters(weight=0.8, baseline_discount=0.7),
    "unknown": _RoleParameters(weight=0.6, baseline_discount=0.7),
    "visitor": _RoleParameters(weight=0.6, baseline_discount=0.8),
    "host": _RoleParameters(weight=0.4, baseline_discount=1.0),
}
# Visitors are direct evidence of tourism, whereas hosts advertise nearby attractions in every area.
_ROLE_PARAMETER_OVERRIDES: dict[tuple[Aspect, AuthorRole], _RoleParameters] = {
    ("touristy", "visitor"): _RoleParameters(weight=1.0, baseline_discount=0.4),
    ("touristy", "host"): _RoleParameters(weight=0.05, baseline_discount=1.0),
}


@dataclass(frozen=True)
class OpinionSummary:
    """The votes on one aspect of one place.

    Attributes:
        years: The earliest and latest year of a dated vote.
        estimate: The opinion score, or None if the votes are below `MIN_AUTHOR_COUNT` or `_MIN_TOTAL_WEIGHT`.
        weight: The total weight of the votes. A current resident's vote weighs about 1.
        local_weight: The part of `weight` from residents and guides, excluding votes at the minimum recency weight.
        positive_share: The unweighted share of positive votes among those that `estimate` is from.
        is_from_hosts: Whether `estimate` is from hosts' votes. They are used only if too few other authors voted.
    """

    positive_count: int = 0
    negative_count: int = 0
    author_counts_by_role: dict[AuthorRole, int] = field(default_factory=dict)
    years: tuple[int, int] | None = None
    estimate: Estimate | None = None
    weight: float = 0.0
    local_weight: float = 0.0
    positive_share: float = 0.0
    is_from_hosts: bool = False


class BaselineRates:
    """The rates at which each source's authors vote for and against each aspect across the city."""

    def __init__(self, city: City, votes_by_place: Mapping[str, AreaVotes]) -> None:
        self._votes_by_place = votes_by_place
        # The first element of each key is an area, a borough, or None for the whole city.
        self._author_totals: dict[tuple[str | None, SourceRole], float] = defaultdict(float)
        self._vote_totals: dict[tuple[str | None, SourceRole, Aspect, bool], float] = defaultdict(float)
        for area in city.areas:
            votes = votes_by_place[area.name]
            weights = {
                source_role: _MAX_BASELINE_AREA_WEIGHT / (_MAX_BASELINE_AREA_WEIGHT + author_count)
                for source_role, author_count in votes.author_counts.items()
            }
            for scope in {None, area.name, area.borough}:
                for source_role, author_count in votes.author_counts.items():
                    self._author_totals[scope, source_role] += author_count * weights[source_role]
                for group in votes.groups:
                    source_role = (group.source, group.author_role)
                    weighted_count = group.author_count * weights[source_role]
                    self._vote_totals[scope, source_role, group.aspect, group.is_positive] += weighted_count

    def compute_expected_votes(self, place: str, source_role: SourceRole, aspect: Aspect) -> np.ndarray:
        """Return the negative and positive votes that `place` would get at the baseline rates.

        The rates exclude `place`, so that a source that covers only one area is not compared with itself.
        """
        _, author_role = source_role
        positive_share = _PRIOR_POSITIVE_SHARES[author_role]
        prior_votes = _PRIOR_AUTHOR_COUNT * _PRIOR_VOTE_RATE * np.array([1 - positive_share, positive_share])
        other_votes = [
            self._vote_totals[None, source_role, aspect, is_positive]
            - self._vote_totals[place, source_role, aspect, is_positive]
            for is_positive in (False, True)
        ]
        other_author_count = self._author_totals[None, source_role] - self._author_totals[place, source_role]
        author_count = self._votes_by_place[place].author_counts[source_role]
        return author_count * (prior_votes + other_votes) / (_PRIOR_AUTHOR_COUNT + other_author_count)


def summarize_votes(
    city: City, votes_by_place: Mapping[str, AreaVotes], current_year: int
) -> dict[tuple[str, Aspect], OpinionSummary]:
    """Return a summary for each place and aspect that has votes. `votes_by_place` must include every area."""
    baseline = BaselineRates(city, votes_by_place)
    return {
        (place, aspect): _summarize_aspect_votes(place, aspect, list(groups), baseline, current_year)
        for place, votes in votes_by_place.items()
        for aspect, groups in groupby(votes.groups, key=lambda group: group.aspect)
    }


def _summarize_aspect_votes(
    place: str, aspect: Aspect, groups: Sequence[VoteGroup], baseline: BaselineRates, current_year: int
) -> OpinionSummary:
    summary = _summarize_counts(groups)
    # Hosts praise every area, so their number must not outweigh anybody else's opinion.
    is_from_hosts = sum(group.author_count for group in groups if group.author_role != "host") < MIN_AUTHOR_COUNT
    if not is_from_hosts:
        groups = [group for group in groups if group.author_role != "host"]
    author_count = sum(group.author_count for group in groups)
    if author_count < MIN_AUTHOR_COUNT:
        return summary

    groups_by_source_role = defaultdict[SourceRole, list[VoteGroup]](list)
    for group in groups:
        groups_by_source_role[group.source, group.author_role].append(group)

    weighted_votes = np.zeros(2)
    expected_votes = np.zeros(2)
    weighted_discount = 0.0
    local_weight = 0.0
    for source_role, source_groups in groups_by_source_role.items():
        _, author_role = source_role
        role = _ROLE_PARAMETER_OVERRIDES.get((aspect, author_role), _ROLE_PARAMETERS[author_role])
        vote_count = sum(group.author_count for group in source_groups)
        vote_weight = role.weight * _MAX_SOURCE_WEIGHT / (_MAX_SOURCE_WEIGHT + vote_count)
        decayed_counts = [
            _compute_recency_weight(group.year, current_year) * group.author_count for group in source_groups
        ]
        source_weight = vote_weight * sum(decayed_counts)

        polarities = [group.is_positive for group in source_groups]
        weighted_votes += vote_weight * np.bincount(polarities, weights=decayed_counts, minlength=2)
        expected_votes += source_weight / vote_count * baseline.compute_expected_votes(place, source_role, aspect)
        weighted_discount += source_weight * role.baseline_discount
        if author_role in _LOCAL_ROLES:
            local_weight += vote_weight * sum(
                decayed_count
                for decayed_count, group in zip(decayed_counts, source_groups, strict=True)
                if decayed_count > _MIN_RECENCY_WEIGHT * group.author_count
            )

    total_weight = float(weighted_votes.sum())
    if total_weight < _MIN_TOTAL_WEIGHT:
        return summary
    log_odds = _compute_log_odds(weighted_votes) - weighted_discount / total_weight * _compute_log_odds(expected_votes)
    positive_share = sum(group.author_count for group in groups if group.is_positive) / author_count
    return replace(
        summary,
        estimate=_estimate_score(weighted_votes, log_odds, raw_positive_share=positive_share),
        weight=total_weight,
        local_weight=local_weight,
        positive_share=positive_share,
        is_from_hosts=is_from_hosts,
    )


def _summarize_counts(groups: Sequence[VoteGroup]) -> OpinionSummary:
    """Return a summary with the unweighted counts and the range of years, and no estimate."""
    author_counts_by_role = Counter[AuthorRole]()
    for group in groups:
        author_counts_by_role[group.author_role] += group.author_count
    positive_count = sum(group.author_count for group in groups if group.is_positive)
    years = [group.year for group in groups if group.year]
    return OpinionSummary(
        positive_count=positive_count,
        negative_count=author_counts_by_role.total() - positive_count,
        author_counts_by_role=dict(author_counts_by_role),
        years=(min(years), max(years)) if years else None,
    )


def _compute_recency_weight(year: int | None, current_year: int) -> float:
    """Return a vote's weight by age: 1 for this year and last, then decaying to `_MIN_RECENCY_WEIGHT`."""
    if year is None:
        return _UNDATED_RECENCY_WEIGHT
    age_years = max(0, current_year - year - 1)
    return max(_MIN_RECENCY_WEIGHT, 0.5 ** (age_years / _HALF_LIFE_YEARS))


def _compute_log_odds(votes: np.ndarray) -> float:
    """Return the smoothed log-odds of a positive vote. With no negative votes, it grows with the number of votes."""
    negative, positive = votes + _LOG_ODDS_PSEUDOCOUNT
    return math.log(positive / negative)


def _estimate_score(weighted_votes: np.ndarray, log_odds: float, raw_positive_share: float) -> Estimate:
    """Convert baseline-corrected `log_odds` to a score and interval, clipped by the share of positive votes."""
    margin = _Z_SCORE_80_PERCENT / math.sqrt(1 + weighted_votes.sum() / 2)
    score, low, high = np.tanh(_LOG_ODDS_SCALE * (log_odds + np.array([0, -margin, margin]))).tolist()

    # `log_odds` is relative to the baseline. The bounds prevent a positive verdict when many votes are negative, and
    # a negative verdict when many are positive.
    positive_share = (weighted_votes[1] + 1) / (weighted_votes.sum() + 2)
    capped_share = min(positive_share, max(raw_positive_share + 0.1, 0.25))
    max_score = np.interp(capped_share, (0, 0.22, 2 / 3, 0.8), (-0.8, -MIXED_THRESHOLD, MIXED_THRESHOLD, 1))
    min_score = np.interp(positive_share, (0.25, 0.42, 1), (-1, -MIXED_THRESHOLD, 0))
    shift = float(min(max(score, min_score), max_score)) - score
    return Estimate(score=score + shift, low=max(-1, low + min(shift, 0)), high=min(1, high + max(shift, 0)))
