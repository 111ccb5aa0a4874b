from itertools import combinations

from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.search.ranking import PAGE_SIZE, rank_by_preferences, select_page
from purlieu_knowledge.values.queries import Query


def compute_min_distance_km(knowledge_base, areas):
    places = [knowledge_base.city.gazetteer[area] for area in areas]
    return min(compute_distance_km(*pair) for pair in combinations(places, 2))


def test_select_page_defers_adjacent_areas(london):
    areas = [area.name for area in london.city.areas]
    ranked_areas = rank_by_preferences(london, areas, Query("recommend", aspects=("nightlife",)), constraint_results=[])
    page = select_page(london, ranked_areas, page_index=0)
    assert len(page) == PAGE_SIZE
    assert compute_min_distance_km(london, ranked_areas[:PAGE_SIZE]) < 2 <= compute_min_distance_km(london, page)


def test_select_page_uses_adjacent_areas_when_no_others_remain(london):
    ranked_areas = ["Soho", "Covent Garden", "Mayfair"]
    assert select_page(london, ranked_areas, page_index=0) == ranked_areas
    assert select_page(london, ranked_areas, page_index=1) == []
