"""Example questions for the welcome screen, chosen so that the city's data can answer each one."""

import math
from collections.abc import Iterator

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.places import Place

_MAX_EXAMPLES = 5
_MAX_EXAMPLE_AREAS = 8
_BUDGET_INCREMENT = 100


def build_example_questions(knowledge_base: KnowledgeBase) -> list[str]:
    return list(_generate_questions(knowledge_base))[:_MAX_EXAMPLES]


def _generate_questions(knowledge_base: KnowledgeBase) -> Iterator[str]:
    """Yield every example that the data supports, in order of preference."""
    areas = _select_example_areas(knowledge_base)

    def find_areas(aspect: Aspect, *judgements: str) -> list[str]:
        return [area for area in areas if knowledge_base.get_verdict(area, aspect).verdict in judgements]

    yield f"Tell me about {areas[0]}"
    if rent := knowledge_base.profiles[areas[0]].indicators.get("rent_1"):
        budget = math.ceil(rent.median / _BUDGET_INCREMENT) * _BUDGET_INCREMENT
        yield f"Somewhere safe and green, 1 bed under {knowledge_base.city.currency}{budget:,} a month"
    # The indices below differ, so that the examples name different areas.
    areas_with_safety_verdict = find_areas("safety", "positive", "mixed", "negative")
    if len(areas_with_safety_verdict) > 1:
        yield f"Is {areas_with_safety_verdict[1]} safe at night?"
    if len(areas) > 1:
        first_area, second_area = areas[:4][-2:]
        yield f"Compare {first_area} and {second_area}"
    if expensive_areas := find_areas("price", "negative"):
        yield f"Like {expensive_areas[-1]} but cheaper"
    if find_areas("dining", "positive", "mixed", "negative"):
        yield f"Best areas for {knowledge_base.get_aspect_label('dining')}"
    yield "Help me choose"


def _select_example_areas(knowledge_base: KnowledgeBase) -> list[str]:
    """Return the most popular areas, preferring names that are unambiguous inside a question."""

    def compute_sort_key(area: Place) -> tuple[bool, bool, float, int]:
        is_ambiguous = area.is_common_word or area.borough == f"{area.name} (borough)" or "(" in area.name
        author_count = knowledge_base.profiles[area.name].author_count
        return is_ambiguous, " and " in area.name, -area.popularity, -author_count

    return [area.name for area in sorted(knowledge_base.city.areas, key=compute_sort_key)[:_MAX_EXAMPLE_AREAS]]
