from dataclasses import replace

import pytest


def test_votes_count_each_author_once(make_city, make_opinions, compute_verdict):
    verdict = compute_verdict(make_city(), make_opinions("A0", "safety", positive=1) * 50, "A0", "safety")
    assert (verdict.verdict, verdict.positive_count, verdict.author_counts_by_role) == ("unknown", 1, {"resident": 1})


def test_votes_use_authors_latest_year(make_city, make_opinions, compute_verdict):
    [old_opinion] = make_opinions("A0", "safety", positive=1, years_ago=9)
    [new_opinion] = make_opinions("A0", "safety", negative=1)
    opinions = [old_opinion, old_opinion, replace(new_opinion, author=old_opinion.author)]
    verdict = compute_verdict(make_city(), opinions, "A0", "safety")
    assert (verdict.positive_count, verdict.negative_count) == (0, 1)


def test_votes_of_borough_include_its_areas_and_deduplicate_authors(make_city, make_opinions, compute_verdict):
    opinions = make_opinions("A0", "live", positive=3)
    opinions += [replace(opinion, area="A1") for opinion in opinions]
    opinions += make_opinions("A2", "live", positive=3)
    opinions += make_opinions("A3", "live", negative=1)  # A3 is in borough B1.
    opinions += make_opinions("B0", "live", negative=1)
    verdict = compute_verdict(make_city(), opinions, "B0", "live")
    assert (verdict.verdict, verdict.positive_count, verdict.negative_count) == ("positive", 6, 1)


@pytest.mark.parametrize(
    "text", ["Too many Muslims there.", "It's a black area.", "Full of immigrants", "Mostly white"]
)
def test_votes_on_restricted_aspect_ignore_protected_group_mentions(make_city, make_opinions, compute_profiles, text):
    opinions = make_opinions("A0", "safety", negative=9, text=text)
    opinions += make_opinions("A0", "multicultural", positive=9, text=text)
    verdicts = compute_profiles(make_city(), opinions)["A0"].verdicts
    assert (verdicts["safety"].negative_count, verdicts["multicultural"].positive_count) == (0, 9)
