import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query, SearchConstraints


def get_first_indicator(answer):
    return answer.sections[0].lines[0].indicator


@pytest.mark.parametrize(
    ("text", "expected_id"),
    [
        ("does it flood?", "flood_share"),
        ("I rent a 2 bed, what's the council tax?", "council_tax_d"),
        ("council tax for band C", "council_tax_c"),
        ("is it band F council tax?", "council_tax_f"),
        ("whats the broadband like", "broadband"),
        ("is it noisy, it's above a restaurant", "noise"),
        ("Is the air clean? I have asthma.", "no2"),
        ("are there many young people", "young_adults"),
    ],
)
def test_figures_lead_with_requested_topic(london, text, expected_id):
    answer = answer_query(london, Query("figures", ("Brixton",), text=text))
    assert (get_first_indicator(answer).indicator_id, answer.ignored) == (expected_id, ())


def test_compare_on_topic_gives_figures_for_each_area(london):
    answer = answer_query(london, Query("compare", ("Wandsworth", "Kingston upon Thames"), text="council tax in both?"))
    assert [section.lines[0].indicator.value for section in answer.sections] == [1028, 2609]


def test_figures_report_topic_without_data(washington):
    answer = answer_query(washington, Query("figures", (washington.city.areas[0].name,), text="does it flood?"))
    assert [request.reason for request in answer.ignored] == ["no_data"]


@pytest.mark.parametrize("kind", ["figures", "assess"])
def test_answer_query_gives_sale_price_for_house(london, kind):
    constraints = SearchConstraints(bedrooms=3, home="house")
    for text, expected_id in [("how much is a 3 bed house", "price_house"), ("rent for a 3 bed house", "rent_3")]:
        answer = answer_query(london, Query(kind, ("Sidcup",), ("price",), constraints, text))
        assert get_first_indicator(answer).indicator_id == expected_id


@pytest.mark.parametrize(("area", "has_aircraft"), [("Hounslow", True), ("Kew", True), ("Soho", False)])
def test_assess_names_aircraft_under_flight_path(london, area, has_aircraft):
    answer = answer_query(london, Query("assess", (area,), ("quiet",)))
    assert (answer.verdicts[0].verdict, "aircraft" in answer.headline) == ("negative", has_aircraft)


@pytest.mark.parametrize(
    ("aspect", "indicator_id"), [("safety", "crime_adjusted"), ("safety", "crime_rate"), ("quiet", "noise")]
)
def test_verdict_never_contradicts_headline_indicator(london, aspect, indicator_id):
    for area, profile in london.profiles.items():
        if indicator := profile.indicators.get(indicator_id):
            contradiction = "negative" if indicator.value <= indicator.median else "positive"
            assert profile.verdicts[aspect].verdict != contradiction, area


@pytest.mark.parametrize(("stage", "expected_id"), [("primary", "primaries_good"), ("secondary", "attainment_8")])
def test_answer_query_selects_school_stage(london, stage, expected_id):
    for area in ("Romford", "Downe", "Soho"):
        [verdict] = answer_query(london, Query("assess", (area,), ("schools",), school_stage=stage)).verdicts
        assert (verdict.basis, verdict.indicators[0].indicator_id) == ("figures", expected_id)
        answer = answer_query(london, Query("figures", (area,), ("schools",), school_stage=stage))
        assert get_first_indicator(answer).indicator_id == expected_id


def test_verdict_count_labels_name_each_side(marlowick):
    verdict = marlowick.get_verdict("Elvermere", "price")
    positive_label, negative_label = verdict.to_summary_dict()["count_labels"]
    assert positive_label.endswith("good value") and negative_label.endswith("dear")


def test_assess_keeps_requested_verdict_beside_topic(london):
    answer = answer_query(london, Query("assess", ("Waterloo",), ("price",), text="is it cheap, and does it flood?"))
    assert [verdict.aspect for verdict in answer.verdicts] == ["price"]
    assert "zone 3" in answer.headline


def test_figures_show_nothing_for_unknown_feature(london):
    answer = answer_query(london, Query("figures", ("Ealing",), features=("lidos",)))
    assert (answer.sections, [request.text for request in answer.ignored]) == ((), ["lidos"])
