"""Reduce opinions to votes: one for each author, place and aspect."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, Self

from purlieu_knowledge.protected_groups import RESTRICTED_ASPECTS, mentions_protected_group
from purlieu_knowledge.store.opinions import OpinionRecord
from purlieu_knowledge.values.documents import ASPECTS_CLOSED_TO_HOSTS, Aspect, AuthorRole

type SourceRole = tuple[str, AuthorRole]
"""A source name and an author role. Votes are weighted and debiased within each such pair."""


class VoteGroup(NamedTuple):
    """A count of identical votes. The step cache stores the fields by position."""

    aspect: Aspect
    source: str
    author_role: AuthorRole
    year: int | None
    is_positive: bool
    author_count: int


@dataclass(frozen=True)
class AreaVotes:
    """All votes on one area or borough.

    Attributes:
        groups: The votes, with each aspect's groups adjacent.
        author_counts: The number of authors who voted on any aspect, by source and role.
        total_author_count: The number of distinct authors who voted on any aspect.
    """

    groups: list[VoteGroup]
    author_counts: dict[SourceRole, int]
    total_author_count: int

    def to_json(self) -> dict[str, Any]:
        """Serialise to the step cache's format."""
        author_counts = [(source, role, count) for (source, role), count in self.author_counts.items()]
        return {"votes": self.groups, "heard": author_counts, "people": self.total_author_count}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            groups=[VoteGroup._make(group) for group in data["votes"]],
            author_counts={(source, role): count for source, role, count in data["heard"]},
            total_author_count=data["people"],
        )


def count_votes(opinions: Iterable[OpinionRecord]) -> AreaVotes:
    """Count the votes in one place's `opinions`, which must be sorted by author.

    An opinion that mentions a protected group is ignored if its aspect is in `RESTRICTED_ASPECTS`, and so is a
    host's opinion on one of `ASPECTS_CLOSED_TO_HOSTS`.
    """
    group_sizes = Counter[tuple[Aspect, str, AuthorRole, int | None, bool]]()
    author_counts = Counter[SourceRole]()
    total_author_count = 0
    eligible_opinions = (
        opinion
        for opinion in opinions
        if not (opinion.aspect in RESTRICTED_ASPECTS and mentions_protected_group(opinion.text))
        and not (opinion.aspect in ASPECTS_CLOSED_TO_HOSTS and opinion.author_role == "host")
    )
    for _, author_opinions in groupby(eligible_opinions, key=lambda opinion: opinion.author):
        opinions_by_aspect = defaultdict(list)
        for opinion in author_opinions:
            opinions_by_aspect[opinion.aspect].append(opinion)
        votes = [_select_vote(candidates) for candidates in opinions_by_aspect.values()]
        for vote in votes:
            group_sizes[vote.aspect, vote.source, vote.author_role, vote.year, vote.is_positive] += 1
        for source_role in {(vote.source, vote.author_role) for vote in votes}:
            author_counts[source_role] += 1
        total_author_count += 1
    # Sorted by repr because a year may be None, which does not compare with an int.
    groups = [VoteGroup(*key, group_sizes[key]) for key in sorted(group_sizes, key=repr)]
    return AreaVotes(groups, dict(sorted(author_counts.items())), total_author_count)


def _select_vote(opinions: Sequence[OpinionRecord]) -> OpinionRecord:
    """Return the opinion that counts as one author's vote on one aspect.

    It is from their latest year, and has the polarity with the greater total confidence in that year.
    """
    if len(opinions) == 1:
        return opinions[0]
    latest_year = max(opinion.year or 0 for opinion in opinions)
    latest_opinions = [opinion for opinion in opinions if (opinion.year or 0) == latest_year]
    balance = sum(opinion.confidence if opinion.is_positive else -opinion.confidence for opinion in latest_opinions)
    return next((opinion for opinion in latest_opinions if opinion.is_positive == (balance > 0)), latest_opinions[0])
