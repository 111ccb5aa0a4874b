"""Choose the area that best fits a user's constraints and preferences, and give the deciding reason."""

from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from purlieu_knowledge.answers.components.advantages import Advantage, find_advantages, sum_weights
from purlieu_knowledge.answers.components.constraint_failures import describe_failures
from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.answers.components.traits import ESSENTIAL_ASPECTS
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import evaluate_constraints
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.queries import Query

_MIN_WEIGHT_MARGIN = 0.2
_MAX_REASONS = 2


class Pick(NamedTuple):
    """The chosen area, or None for a tie, with a sentence or two on why and any sentences that qualify it."""

    area: str | None
    reason: str
    caveats: list[str]


def pick_area(knowledge_base: KnowledgeBase, query: Query) -> Pick:
    """Choose among `query.areas`: the fewest failed constraints first, then the weight of clear advantages.

    If the query asks for a pick and that leaves a tie, `ESSENTIAL_ASPECTS` decide.
    """
    constraint_results = evaluate_constraints(knowledge_base, query.constraints)
    failures = {
        area: describe_failures(knowledge_base, area, query.constraints, constraint_results) for area in query.areas
    }
    min_failure_count = min(map(len, failures.values()))
    finalists = tuple(area for area in query.areas if len(failures[area]) == min_failure_count)
    caveats = [
        f"Against {format_place_name(area)}: {'; '.join(clauses)}." for area, clauses in failures.items() if clauses
    ]
    if len(finalists) == 1:
        [area] = finalists
        reason = "It misses fewer of your limits" if min_failure_count else "It's the only one within your limits"
        return Pick(area, f"I'd pick {format_place_name(area)}. {reason}.", caveats)

    if min_failure_count:
        caveats.insert(0, "None of them is within all your limits.")
    pick = _weigh_advantages(knowledge_base, replace(query, areas=finalists))
    if not pick.area and query.asks_for_pick:
        aspects = tuple(dict.fromkeys((*query.aspects, *ESSENTIAL_ASPECTS)))
        pick = _weigh_advantages(knowledge_base, replace(query, areas=finalists, aspects=aspects))
    return pick._replace(caveats=[*pick.caveats, *caveats])


def _weigh_advantages(knowledge_base: KnowledgeBase, query: Query) -> Pick:
    advantages = {pair: find_advantages(knowledge_base, query, *pair) for pair in permutations(query.areas, 2)}
    balances = dict.fromkeys(query.areas, 0.0)
    for (area, other_area), pair_advantages in advantages.items():
        balances[area] += sum_weights(pair_advantages)
        balances[other_area] -= sum_weights(pair_advantages)
    leader, runner_up = sorted(balances, key=balances.__getitem__, reverse=True)[:2]
    name, other_name = format_place_name(leader), format_place_name(runner_up)
    for_leader, for_runner_up = advantages[leader, runner_up], advantages[runner_up, leader]
    if sum_weights(for_leader) - sum_weights(for_runner_up) < _MIN_WEIGHT_MARGIN:
        reason = f"It's a toss-up between {name} and {other_name}."
        if for_leader and for_runner_up:
            reason += f" {name} is {_join_phrases(for_leader)}; {other_name} is {_join_phrases(for_runner_up)}."
        return Pick(None, reason, [])
    reason = f"I'd pick {name}. Next to {other_name}, it's {_join_phrases(for_leader)}."
    caveats = (
        [f"Pick {other_name} instead if it matters more that it's {_join_phrases(for_runner_up)}."]
        if for_runner_up
        else []
    )
    return Pick(leader, reason, caveats)


def _join_phrases(advantages: list[Advantage]) -> str:
    return format_list(advantage.phrase for advantage in advantages[:_MAX_REASONS])
