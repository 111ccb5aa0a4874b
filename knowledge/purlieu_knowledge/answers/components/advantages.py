"""Find the clear advantages of one area over another, on what a user has asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from purlieu_knowledge.answers.components.aspect_comparison import AspectComparison
from purlieu_knowledge.answers.components.formatting import format_quantity
from purlieu_knowledge.answers.components.traits import get_requested_cost
from purlieu_knowledge.answers.components.verdicts import get_aspect_phrases
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import estimate_commute_minutes, format_destination
from purlieu_knowledge.search.indicator_lookup import find_community_indicator_ids
from purlieu_knowledge.search.ranking import MIN_RELATIVE_COST_DIFFERENCE
from purlieu_knowledge.values.queries import Query

MIN_COMMUTE_DIFFERENCE_MINUTES = 5
# A clear lead on a preference weighs 1 plus the difference in score. These give a weight of 1 to 20% and 10 minutes.
_COST_WEIGHT = 5.0
_COMMUTE_WEIGHT_PER_MINUTE = 0.1
_COMMUNITY_WEIGHT = 1.5
_MIN_COMMUNITY_RATIO = 1.5


class Advantage(NamedTuple):
    """A comparative phrase that can follow "it is", and how much it counts."""

    phrase: str
    weight: float


def find_advantages(knowledge_base: KnowledgeBase, query: Query, area: str, other_area: str) -> list[Advantage]:
    """Return where `area` beats `other_area` on the query's aspects, cost, commutes and community, largest first."""
    pair_query = replace(query, areas=(area, other_area))
    advantages = [
        *_compare_aspects(knowledge_base, pair_query),
        *_compare_costs(knowledge_base, pair_query),
        *_compare_commutes(knowledge_base, pair_query),
        *_compare_community_shares(knowledge_base, pair_query),
    ]
    return sorted(advantages, key=lambda advantage: -advantage.weight)


def sum_weights(advantages: Sequence[Advantage]) -> float:
    return sum(advantage.weight for advantage in advantages)


def _compare_aspects(knowledge_base: KnowledgeBase, query: Query) -> Iterator[Advantage]:
    for aspect in query.aspects:
        if aspect == "price" and get_requested_cost(knowledge_base, query.areas[0], query.constraints):
            continue
        comparison = AspectComparison(knowledge_base, query, aspect)
        if comparison.winner == query.areas[0]:
            verdict, other_verdict = comparison.verdicts
            comparative = get_aspect_phrases(knowledge_base, aspect).comparative
            yield Advantage(comparative, 1 + max(verdict.score - other_verdict.score, 0))


def _compare_costs(knowledge_base: KnowledgeBase, query: Query) -> Iterator[Advantage]:
    cost, other_cost = (get_requested_cost(knowledge_base, area, query.constraints) for area in query.areas)
    if cost and other_cost and cost.value < other_cost.value:
        saving = other_cost.value - cost.value
        if (fraction := saving / other_cost.value) >= MIN_RELATIVE_COST_DIFFERENCE:
            weight = _COST_WEIGHT * fraction + ("price" in query.aspects)
            yield Advantage(f"about {format_quantity(saving, cost.unit)} cheaper", weight)


def _compare_commutes(knowledge_base: KnowledgeBase, query: Query) -> Iterator[Advantage]:
    area, other_area = query.areas
    for commute in query.constraints.commute:
        minutes = estimate_commute_minutes(knowledge_base, commute, step_free=query.constraints.step_free)
        if area in minutes and other_area in minutes:
            saving = minutes[other_area] - minutes[area]
            if saving >= MIN_COMMUTE_DIFFERENCE_MINUTES:
                phrase = f"{saving} minutes nearer {format_destination(commute)}"
                yield Advantage(phrase, _COMMUTE_WEIGHT_PER_MINUTE * saving)


def _compare_community_shares(knowledge_base: KnowledgeBase, query: Query) -> Iterator[Advantage]:
    for indicator_id in find_community_indicator_ids(knowledge_base.city, query.community or "")[:1]:
        share, other_share = (knowledge_base.profiles[area].indicators.get(indicator_id) for area in query.areas)
        if share and other_share and share.value > _MIN_COMMUNITY_RATIO * other_share.value:
            yield Advantage("home to more of your community", _COMMUNITY_WEIGHT)
