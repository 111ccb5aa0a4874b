"""Answer a search with no results by suggesting which constraints to relax."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import format_count, format_list
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import ConstraintResult, filter_areas
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.queries import SearchConstraints

_MAX_SUGGESTED_RELAXATIONS = 3
_MAX_FALLBACK_CONSTRAINTS = 2
# A suggested limit is rounded up to a multiple of its step.
_RENT_STEP = 50
_PRICE_STEP = 5000
_COMMUTE_STEP_MINUTES = 5


class _Relaxation(NamedTuple):
    """The effect of relaxing one constraint, and the message that the user can send to relax it."""

    description: str
    suggestion: str


def build_no_results_answer(
    knowledge_base: KnowledgeBase,
    base_answer: Answer,
    constraints: SearchConstraints,
    constraint_results: Sequence[ConstraintResult],
) -> Answer:
    """Complete `base_answer` for a search that no area passes, with the nearest miss for each constraint."""
    applied_constraints = [result for result in constraint_results if result.is_applied]
    relaxations = [
        relaxation
        for constraint in applied_constraints
        if (relaxation := _relax_constraint(knowledge_base, constraint, applied_constraints))
    ]
    if not relaxations:
        relaxations = _relax_strictest_constraints(knowledge_base, applied_constraints)

    suggestions = [relaxation.suggestion for relaxation in relaxations[:_MAX_SUGGESTED_RELAXATIONS]]
    if constraints.rent_pcm and constraints.home != "room":
        bedrooms = constraints.bedrooms or 1
        suggestions.append(f"Try {format_count(bedrooms - 1, 'bedroom')}" if bedrooms > 1 else "Try a room")
    labels = format_list(constraint.chip.label for constraint in applied_constraints)
    return replace(
        base_answer,
        headline=f"Nothing fits both {labels}." if len(applied_constraints) == 2 else f"Nothing fits {labels}.",
        sections=(Section(lines=tuple(Line(relaxation.description) for relaxation in relaxations)),),
        suggestions=tuple(dict.fromkeys(suggestions)),
    )


def _relax_constraint(
    knowledge_base: KnowledgeBase, constraint: ConstraintResult, all_constraints: Sequence[ConstraintResult]
) -> _Relaxation | None:
    """Describe the area nearest to passing `constraint` among those that pass the others. Return None if none does."""
    areas = filter_areas(knowledge_base, (other for other in all_constraints if other is not constraint))
    values, chip = constraint.values, constraint.chip
    if values:
        areas = [area for area in areas if area in values]
    if not areas:
        return None
    if not values:
        description = f'Without "{chip.label}", {format_count(len(areas), "area")} would fit.'
        return _Relaxation(description, chip.removal_message)

    area = min(areas, key=values.__getitem__)
    value = values[area]
    prefix = "Keeping the rest, the" if len(all_constraints) > 1 else "The"
    if constraint.kind == "budget":
        currency = knowledge_base.city.currency
        step, period = (_RENT_STEP, " a month") if constraint.is_monthly else (_PRICE_STEP, "")
        return _Relaxation(
            f"{prefix} cheapest is {area}, at about {currency}{value:,.0f}{period}.",
            f"Raise the budget to {currency}{_round_up(value, step):,}{period}",
        )
    if constraint.kind == "commute":
        return _Relaxation(
            f"{prefix} nearest to {constraint.destination} is {area}, about {value:.0f} min away.",
            f"Allow {_round_up(value, _COMMUTE_STEP_MINUTES)} minutes to {constraint.destination}",
        )
    return _Relaxation(f"{prefix} closest in is {area}, in zone {value:.0f}.", chip.removal_message)


def _relax_strictest_constraints(
    knowledge_base: KnowledgeBase, constraints: Sequence[ConstraintResult]
) -> list[_Relaxation]:
    """Describe in isolation the `constraints` that the fewest areas pass, for when no single relaxation is enough."""
    sorted_constraints = sorted(constraints, key=lambda constraint: len(constraint.passing_areas or ()))
    relaxations = []
    for constraint in sorted_constraints[:_MAX_FALLBACK_CONSTRAINTS]:
        if constraint.passing_areas:
            area_count = format_count(len(constraint.passing_areas), "area")
            description = f'Even alone, "{constraint.chip.label}" leaves {area_count}.'
            relaxations.append(_Relaxation(description, constraint.chip.removal_message))
        elif relaxation := _relax_constraint(knowledge_base, constraint, [constraint]):
            relaxations.append(relaxation)
    return relaxations


def _round_up(value: float, step: int) -> int:
    return math.ceil(value / step) * step
