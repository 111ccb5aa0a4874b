from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.profiles.indicator_scores import compute_indicator_scores
from purlieu_knowledge.profiles.scale import classify_score

INCREASING_VALUES = list(range(10, 130, 10))


def score_aspect(city, aspect):
    return compute_indicator_scores(city, load_aspects(city)[aspect])


def test_compute_indicator_scores_ranks_areas_within_city(make_city):
    scores = score_aspect(make_city(crime_rate=INCREASING_VALUES), "safety")
    assert [classify_score(scores[area].score) for area in ("A0", "A6", "A11")] == ["positive", "mixed", "negative"]


def test_compute_indicator_scores_rates_zero_count_negative_when_most_areas_tie(make_city):
    scores = score_aspect(make_city(pubs=[0] * 10 + [12, 40]), "nightlife")
    assert [classify_score(scores[area].score) for area in ("A0", "A11")] == ["negative", "positive"]


def test_compute_indicator_scores_widens_interval_for_inherited_value(make_city):
    scores = score_aspect(make_city(rent_1=["50 (B0)", 50, *INCREASING_VALUES[2:]]), "price")
    assert scores["A0"].score == scores["A1"].score
    assert scores["A0"].interval_half_width > scores["A1"].interval_half_width


def test_compute_indicator_scores_uses_user_defined_weights(make_city):
    city = make_city(
        aspects="quiet: {figures: {decibels: -1}}", decibels=INCREASING_VALUES, no2=INCREASING_VALUES[::-1]
    )
    result = score_aspect(city, "quiet")["A0"]
    assert classify_score(result.score) == "positive"
    assert [indicator.indicator_id for indicator in result.indicators] == ["decibels"]


def test_compute_indicator_scores_discounts_proportions_of_small_samples(make_city):
    city = make_city(
        primaries=[9, 3, 1, 9, *[5] * 8],
        primaries_good=[8, 3, 1, 4, *[4] * 8],
        primaries_outstanding=[3, 1, 1, 0, *[1] * 8],
    )
    scores = score_aspect(city, "schools")
    lower_bounds = [scores[area].score - scores[area].interval_half_width for area in ("A0", "A1", "A2")]
    assert lower_bounds[0] > lower_bounds[1] > lower_bounds[2]
    assert [classify_score(scores[area].score) for area in ("A0", "A3")] == ["positive", "negative"]


def test_compute_indicator_scores_omits_areas_with_only_supporting_indicators(make_city):
    city = make_city(transport_access=INCREASING_VALUES)
    assert classify_score(score_aspect(city, "transit-location")["A11"].score) == "positive"
    assert score_aspect(city, "shopping") == {}
