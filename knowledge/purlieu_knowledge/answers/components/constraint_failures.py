"""State why an area fails a search's constraints."""

from collections.abc import Sequence

from purlieu_knowledge.answers.components.formatting import format_indicator_value
from purlieu_knowledge.answers.components.station_access import describe_platform_filter, describe_station
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import ConstraintResult, format_travel_time, get_home_cost
from purlieu_knowledge.search.platforms import PlatformFilter, find_nearest_match
from purlieu_knowledge.values.queries import SearchConstraints


def describe_failures(
    knowledge_base: KnowledgeBase,
    area: str,
    constraints: SearchConstraints,
    constraint_results: Sequence[ConstraintResult],
) -> list[str]:
    """Return a clause for each applied constraint that `area` fails. A borough fails only if all its areas do."""
    names = knowledge_base.expand_place(area)
    clauses = (
        _describe_failure(knowledge_base, area, constraints, result)
        for result in constraint_results
        if result.passing_areas is not None and result.passing_areas.isdisjoint(names)
    )
    return list(dict.fromkeys(clauses))


def _describe_failure(
    knowledge_base: KnowledgeBase, area: str, constraints: SearchConstraints, result: ConstraintResult
) -> str:
    value = (result.values or {}).get(area)
    match result.kind:
        case "budget":
            budget = f"your {knowledge_base.city.currency}{result.max_value:,.0f}"
            if cost := get_home_cost(knowledge_base, area, constraints):
                return f"its {cost.name} is {format_indicator_value(cost)}, over {budget}"
            return f"I have no figure there to set against {budget}"
        case "commute" if value:
            travel_time = format_travel_time(value, result.mode, result.destination)
            return f"it's about {travel_time}, over the {result.max_value:.0f} allowed"
        case "zone" if value:
            return f"it's in zone {value:.0f}, and you asked for {result.chip.label}"
        case "exclude":
            return "you ruled it out"
        case "station":
            platform_filter = PlatformFilter.from_constraints(constraints)
            match = find_nearest_match(knowledge_base, knowledge_base.city.gazetteer[area], platform_filter)
            clause = f"I know of no {describe_platform_filter(platform_filter)} within a walk"
            return f"{clause}, the nearest being {describe_station(match)}" if match else clause
        case _:
            return f'it doesn\'t meet "{result.chip.label}"'
