from dataclasses import replace

import pytest


@pytest.mark.parametrize(
    ("positive", "negative", "expected"),
    [(4, 0, "unknown"), (6, 0, "positive"), (0, 6, "negative"), (20, 18, "mixed"), (30, 5, "positive")],
)
def test_opinion_score_follows_resident_votes(make_city, make_opinions, compute_verdict, positive, negative, expected):
    opinions = make_opinions("A0", "live", positive, negative)
    assert compute_verdict(make_city(), opinions, "A0", "live").verdict == expected


def test_opinion_score_is_missing_below_minimum_weight(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "general", positive=6, role="visitor", years_ago=20)
    assert compute_verdict(make_city(), opinions, "A0", "general").verdict == "unknown"


def test_opinion_score_weights_recent_votes_above_old_votes(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "live", negative=14, years_ago=20) + make_opinions("A0", "live", positive=14)
    assert compute_verdict(make_city(), opinions, "A0", "live").score > 0.2


def test_opinion_score_lower_bound_favours_larger_resident_sample(make_city, make_opinions, compute_profiles):
    opinions = make_opinions("A0", "general", positive=5, role="visitor")
    opinions += make_opinions("A1", "general", positive=120, negative=80)
    for index in range(2, 12):
        opinions += make_opinions(f"A{index}", "general", positive=18, negative=2, role="visitor")
    profiles = compute_profiles(make_city(), opinions)
    assert profiles["A0"].verdicts["general"].low < profiles["A1"].verdicts["general"].low


def test_opinion_score_uses_mention_rate_when_all_votes_are_positive(make_city, make_opinions, compute_profiles):
    opinions = []
    for index, dining_count in enumerate([38, *[10] * 11]):
        host_opinions = make_opinions(f"A{index}", "general", positive=40, role="host")
        opinions += host_opinions + [replace(opinion, aspect="dining") for opinion in host_opinions[:dining_count]]
    profiles = compute_profiles(make_city(), opinions)
    assert [profiles[area].verdicts["dining"].verdict for area in ("A0", "A1")] == ["positive", "unknown"]
    assert profiles["A1"].verdicts["general"].verdict != "positive"


def test_opinion_score_corrects_for_negative_source_baseline(make_city, make_opinions, compute_profiles):
    opinions = []
    for index, (positive, negative) in enumerate([(2, 38), (18, 22), *[(12, 28)] * 10]):
        opinions += make_opinions(f"A{index}", "safety", positive, negative)
    profiles = compute_profiles(make_city(), opinions)
    verdicts = [profiles[area].verdicts["safety"].verdict for area in ("A0", "A1", "A2")]
    assert verdicts == ["negative", "mixed", "mixed"]


def test_opinion_score_weights_residents_above_hosts(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "safety", positive=1, negative=14)
    for index in range(12):
        opinions += make_opinions(f"A{index}", "safety", positive=20, role="host")
    assert compute_verdict(make_city(), opinions, "A0", "safety").verdict == "negative"


def test_opinion_score_is_negative_when_nearly_unanimous_in_every_area(make_city, make_opinions, compute_verdict):
    opinions = []
    for index in range(12):
        opinions += make_opinions(f"A{index}", "price", positive=1, negative=11)
    assert compute_verdict(make_city(), opinions, "A0", "price").verdict == "negative"


def test_opinion_score_on_touristy_counts_visitors_but_not_hosts(make_city, make_opinions, compute_profiles):
    opinions = make_opinions("A9", "touristy", positive=20, role="host")
    for index in range(6):
        opinions += make_opinions(f"A{index}", "touristy", positive=30, role="visitor", years_ago=20)
    profiles = compute_profiles(make_city(), opinions)
    assert [profiles[area].verdicts["touristy"].verdict for area in ("A0", "A9")] == ["positive", "unknown"]
