from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.search.journey_ends import resolve_destination
from purlieu_knowledge.search.ranking import PAGE_SIZE
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints
from purlieu_models.sentiment.labels import ASPECTS

COMMUTES = st.builds(
    Commute, st.sampled_from(["Bank station", "Canary Wharf", "Paddington", "Ealing"]), st.integers(10, 70)
)
CONSTRAINTS = st.builds(
    SearchConstraints,
    rent_pcm=st.none() | st.integers(900, 4000),
    bedrooms=st.none() | st.integers(1, 4),
    commute=st.lists(COMMUTES, max_size=2, unique_by=lambda commute: commute.destination).map(tuple),
    regions=st.sampled_from([(), (), ("north",), ("central",), ("south-east",), ("east", "west")]),
    exclude_regions=st.sampled_from([(), (), ("south",)]),
    zone=st.none() | st.integers(1, 6),
    exclude=st.lists(st.sampled_from(["Clapham", "Soho", "Newham (borough)", "Richmond"]), max_size=2).map(tuple),
    avoid=st.lists(st.sampled_from(["nightlife", "posh"]), max_size=1).map(tuple),
)


def recommend_areas(knowledge_base, *aspects, **query_fields):
    return answer_query(knowledge_base, Query("recommend", aspects=aspects, **query_fields))


def collect_results(knowledge_base, *aspects, page_count, **query_fields):
    answers = (recommend_areas(knowledge_base, *aspects, page=page, **query_fields) for page in range(page_count))
    return [result for answer in answers for result in answer.results]


def list_areas(results):
    return [result.area for result in results]


@given(
    constraints=CONSTRAINTS,
    aspects=st.lists(st.sampled_from(ASPECTS), max_size=3, unique=True).map(tuple),
    reference_area=st.none() | st.sampled_from(["Hampstead", "Peckham"]),
    page=st.integers(0, 2),
)
def test_search_results_satisfy_every_constraint(london, constraints, aspects, reference_area, page):
    kind, areas = ("similar", (reference_area,)) if reference_area else ("recommend", ())
    answer = answer_query(london, Query(kind, areas, aspects, constraints, page=page))
    assert answer.results or answer.suggestions
    assert answer.to_dict()["limits"].get("rent_pcm") == constraints.rent_pcm
    for result in answer.results:
        place = london.city.gazetteer[result.area]
        if constraints.rent_pcm:
            is_room = any("room" in note for note in answer.notes)
            size = constraints.bedrooms or ("room" if is_room else 1)
            rent = london.city.indicator_values[result.area][f"rent_{size}"].value
            assert result.rent_pcm == rent <= constraints.rent_pcm
        for commute in constraints.commute:
            minutes = london.travel_times.estimate_minutes_to(resolve_destination(london, commute.destination))[
                result.area
            ]
            assert result.commute_minutes[commute.destination.removesuffix(" station")] == minutes <= commute.minutes
        assert not constraints.regions or set(constraints.regions) & set(place.regions)
        assert set(constraints.exclude_regions).isdisjoint(place.regions)
        assert not constraints.zone or place.zone <= constraints.zone
        assert result.area not in constraints.exclude and place.borough not in constraints.exclude
        assert all(london.get_verdict(result.area, aspect).verdict != "positive" for aspect in constraints.avoid)
        assert result.reason and result.drawback


@given(budget=st.integers(250_000, 1_500_000), bedrooms=st.integers(1, 5))
def test_recommend_fills_page_within_purchase_budget(london, budget, bedrooms):
    indicator_id = "price_house" if bedrooms > 2 else "price_flat"
    affordable_prices = {
        area.name: price.value
        for area in london.city.areas
        if (price := london.city.indicator_values[area.name].get(indicator_id)) and price.value <= budget
    }
    results = recommend_areas(london, "safety", constraints=SearchConstraints(price=budget, bedrooms=bedrooms)).results
    assert len(results) == min(PAGE_SIZE, len(affordable_prices))
    for result in results:
        assert result.price == affordable_prices[result.area]


def test_recommend_pages_cover_each_area_once(marlowick):
    areas = list_areas(collect_results(marlowick, "quiet", page_count=6))
    assert sorted(areas) == sorted(area.name for area in marlowick.city.areas)


def test_recommend_returns_no_results_when_budget_is_too_low(marlowick):
    assert recommend_areas(marlowick, constraints=SearchConstraints(rent_pcm=600, bedrooms=1)).results == []


def test_recommend_suggests_viable_budget_when_no_single_relaxation_is_enough(london):
    constraints = SearchConstraints(rent_pcm=300, bedrooms=1, zone=1, commute=(Commute("Upminster", 10),))
    answer = recommend_areas(london, constraints=constraints)
    lowest_rent = min(london.city.indicator_values[area.name]["rent_1"].value for area in london.city.areas)
    suggested_budget = int("".join(filter(str.isdigit, answer.suggestions[0])))
    assert answer.results == []
    assert lowest_rent <= suggested_budget < lowest_rent + 50


def test_recommend_keeps_unapplied_constraint_in_limits(marlowick):
    answer = recommend_areas(marlowick, constraints=SearchConstraints(commute=(Commute("Atlantis", 20),)))
    assert len(answer.results) == PAGE_SIZE
    assert answer.to_dict()["limits"] == {"commute": [{"to": "Atlantis", "minutes": 20}]}


def test_recommend_cheaper_results_cost_less_than_every_baseline_area(london):
    baseline_results = recommend_areas(london, "nightlife").results
    baseline_areas = tuple(list_areas(baseline_results))
    results = recommend_areas(london, "nightlife", "price", baseline_areas=baseline_areas).results
    assert max(result.rent_pcm for result in results) < min(result.rent_pcm for result in baseline_results)


def test_recommend_returns_new_areas_when_one_baseline_area_is_an_outlier(london):
    baseline_areas = ("Richmond", "Dalston", "Whitechapel")
    constraints = SearchConstraints(regions=("east",))
    results = recommend_areas(london, "green-nature", baseline_areas=baseline_areas, constraints=constraints).results
    assert len(results) == PAGE_SIZE
    assert set(list_areas(results)).isdisjoint(baseline_areas)


def test_recommend_keeps_earlier_preferences_when_refining(london):
    answer = recommend_areas(
        london,
        "nightlife",
        "price",
        baseline_areas=("Deptford", "Croydon", "Camberwell"),
        constraints=SearchConstraints(rent_pcm=900, home="room"),
    )
    assert answer.results
    assert all(london.get_verdict(result.area, "nightlife").verdict != "negative" for result in answer.results)


def test_recommend_ranks_requested_community_first(marlowick):
    assert recommend_areas(marlowick, community="a synagogue").results[0].area == "Fennycroft"


def test_recommend_requires_above_median_community_share(london):
    answer = recommend_areas(london, community="a mosque", constraints=SearchConstraints(rent_pcm=1500, bedrooms=2))
    shares = [london.city.indicator_values[result.area]["community_muslim"] for result in answer.results]
    assert shares and all(share.value > share.median for share in shares)


def test_recommend_penalizes_areas_far_from_a_station(london):
    results = recommend_areas(london, "safety", "quiet").results
    assert len(results) == PAGE_SIZE
    assert all(london.travel_times.find_nearby_stations(result.area)[0].metres < 2000 for result in results)


def test_recommend_ranks_cheapest_decile_first_within_expensive_zone(london):
    rents = sorted(
        london.city.indicator_values[area.name]["rent_1"].value for area in london.city.areas if area.zone <= 2
    )
    results = recommend_areas(london, "price", constraints=SearchConstraints(zone=2)).results
    assert len(results) == PAGE_SIZE
    assert max(result.rent_pcm for result in results) <= rents[len(rents) // 10]


def test_recommend_ignores_overall_aspects_unknown_for_most_areas(london):
    answer = recommend_areas(london, "live", "general")
    assert len(answer.results) == PAGE_SIZE
    assert answer.results == recommend_areas(london).results
    assert answer.notes == ()


def test_recommend_lists_known_drawback_before_unknown_verdict(marlowick):
    results = collect_results(marlowick, "schools", page_count=5)
    [drawback] = [result.drawback for result in results if result.area == "Yarlsey"]
    unknown_phrase = describe_verdict(marlowick, marlowick.get_verdict("Yarlsey", "schools"))
    assert drawback.lower().index(unknown_phrase) > 0


def test_recommend_omits_nightlife_drawback_for_quiet_preference(london):
    results = collect_results(london, "quiet", page_count=4)
    assert len(results) == 4 * PAGE_SIZE
    assert not any(london.get_aspect_label("nightlife") in result.drawback for result in results)


def test_recommend_omits_family_reasons_for_room_search(london):
    results = collect_results(london, page_count=4, constraints=SearchConstraints(home="room", rent_pcm=800))
    assert len(results) == 4 * PAGE_SIZE
    for aspect in ("family", "schools"):
        assert not any(london.get_aspect_label(aspect) in result.reason for result in results)


def test_recommend_adds_note_only_when_text_asks_for_a_borough(london):
    assert len(recommend_areas(london, "safety", text="safest borough in London").notes) == 1
    assert recommend_areas(london, "safety", text="safest areas in Camden borough").notes == ()
