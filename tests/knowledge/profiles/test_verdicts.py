import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from purlieu_knowledge.profiles.opinion_scores import OpinionSummary
from purlieu_knowledge.profiles.scale import Estimate
from purlieu_knowledge.profiles.verdicts import build_verdict

INCREASING_VALUES = list(range(10, 130, 10))
OPINION_BATCHES = st.fixed_dictionaries(
    {
        "area": st.sampled_from(["A0", "A3", "A7", "A11"]),
        "positive": st.integers(0, 200),
        "negative": st.integers(0, 200),
        "role": st.sampled_from(["resident", "visitor", "host", "guide"]),
        "years_ago": st.integers(-1, 25),
    }
)


def test_verdict_has_figures_basis_without_opinions(make_city, compute_profiles):
    verdicts = compute_profiles(make_city(crime_rate=INCREASING_VALUES))["A0"].verdicts
    assert (verdicts["safety"].verdict, verdicts["safety"].basis) == ("positive", "figures")
    assert verdicts["dining"].verdict == "unknown"


def test_verdict_is_unknown_and_names_missing_indicator(make_city, compute_verdict):
    verdict = compute_verdict(make_city(crime_rate=["", *INCREASING_VALUES[1:]]), [], "A0", "safety")
    assert (verdict.verdict, verdict.basis, verdict.missing_indicator) == ("unknown", "none", "the crime_rate")


def test_verdict_keeps_class_and_reports_divergence_when_visitors_disagree(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A9", "safety", positive=2000, role="visitor")
    verdict = compute_verdict(make_city(crime_rate=INCREASING_VALUES), opinions, "A9", "safety")
    assert (verdict.verdict, verdict.basis, verdict.opinion_divergence) == ("negative", "both", "better")


def test_verdict_moves_one_class_when_residents_disagree(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A2", "safety", positive=2, negative=60)
    verdict = compute_verdict(make_city(crime_rate=INCREASING_VALUES), opinions, "A2", "safety")
    assert (verdict.verdict, verdict.opinion_divergence) == ("mixed", "worse")


def test_verdict_has_no_divergence_when_opinions_agree(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "safety", positive=30, negative=2)
    verdict = compute_verdict(make_city(crime_rate=INCREASING_VALUES), opinions, "A0", "safety")
    assert (verdict.basis, verdict.opinion_divergence) == ("both", None)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(batches=st.lists(OPINION_BATCHES, max_size=4))
def test_verdict_is_never_reversed_by_opinions(make_city, make_opinions, compute_profiles, batches):
    city = make_city(rent_1=INCREASING_VALUES)
    opinions = [opinion for batch in batches for opinion in make_opinions(aspect="price", **batch)]
    baseline_profiles = compute_profiles(city)
    for area, profile in compute_profiles(city, opinions).items():
        verdict = profile.verdicts["price"]
        assert {verdict.verdict, baseline_profiles[area].verdicts["price"].verdict} != {"positive", "negative"}
        assert -1 <= verdict.low <= verdict.score <= verdict.high <= 1
        assert sum(verdict.author_counts_by_role.values()) == verdict.positive_count + verdict.negative_count


def test_verdict_on_safety_is_unknown_with_only_positive_hosts(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "safety", positive=40, role="host")
    assert compute_verdict(make_city(), opinions, "A0", "safety").verdict == "unknown"


def test_verdict_on_price_is_negative_with_only_negative_visitors(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "price", negative=8, role="visitor", years_ago=3)
    assert compute_verdict(make_city(), opinions, "A0", "price").verdict == "negative"


def test_verdict_is_unknown_instead_of_mixed_at_low_weight(make_city, make_opinions, compute_verdict):
    opinions = []
    for index in range(12):
        opinions += make_opinions(f"A{index}", "general", positive=12, role="visitor", years_ago=20)
    assert compute_verdict(make_city(), opinions, "A0", "general").verdict == "unknown"


def test_verdict_on_touristy_requires_strong_or_local_votes(make_city, make_opinions, compute_profiles):
    opinions = make_opinions("A0", "touristy", positive=12, role="visitor", years_ago=20)
    opinions += make_opinions("A1", "touristy", positive=6)
    profiles = compute_profiles(make_city(), opinions)
    assert [profiles[area].verdicts["touristy"].verdict for area in ("A0", "A1")] == ["unknown", "positive"]


@pytest.mark.parametrize(
    ("prediction", "expected_basis"),
    [(Estimate(0.6, 0.2, 1), "predicted"), (Estimate(0.6, -0.1, 1), "none"), (Estimate(0.1, 0.05, 0.2), "none")],
)
def test_build_verdict_uses_only_decisive_predictions(prediction, expected_basis):
    verdict = build_verdict(
        "A0",
        "live",
        indicator_score=None,
        opinions=OpinionSummary(),
        prediction=prediction,
        primary_indicator_name=None,
    )
    assert verdict.basis == expected_basis


@pytest.mark.parametrize("aspect", ["safety", "price", "quiet"])
def test_verdict_score_is_unchanged_by_hosts(make_city, make_opinions, compute_verdict, aspect):
    city = make_city()
    resident_opinions = make_opinions("A0", aspect, positive=1, negative=9)
    expected = compute_verdict(city, resident_opinions, "A0", aspect)
    verdict = compute_verdict(city, resident_opinions + make_opinions("A0", aspect, 200, role="host"), "A0", aspect)
    assert (verdict.verdict, verdict.score) == ("negative", expected.score)
    assert verdict.positive_count == (201 if aspect == "quiet" else 1)
