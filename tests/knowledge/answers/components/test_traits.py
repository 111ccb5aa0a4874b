from dataclasses import replace

import pytest

from purlieu_knowledge.answers.components.indicators import summarize_evidence
from purlieu_knowledge.answers.components.traits import find_main_drawback, find_weaknesses
from purlieu_knowledge.values.profiles import Verdict


@pytest.mark.parametrize(("role", "is_drawback"), [("resident", True), ("visitor", False)])
def test_find_main_drawback_ignores_overall_rating_by_visitors(london, monkeypatch, role, is_drawback):
    profile = london.profiles["Leyton"]
    verdict = Verdict(
        "Leyton", "general", "negative", "opinions", score=-1, negative_count=8, author_counts_by_role={role: 8}
    )
    monkeypatch.setitem(london.profiles, "Leyton", replace(profile, verdicts={**profile.verdicts, "general": verdict}))
    assert (find_main_drawback(london, "Leyton").aspect == "general") == is_drawback


def test_find_main_drawback_ranks_missing_crime_data_above_mixed_verdict(marlowick):
    negative_aspects = [verdict.aspect for verdict in find_weaknesses(marlowick, "Ibberley Green")]
    drawback = find_main_drawback(marlowick, "Ibberley Green", ignored_aspects=[*negative_aspects, "price"])
    assert (drawback.aspect, drawback.verdict) == ("safety", "unknown")


def test_find_main_drawback_returns_mixed_verdict_only_when_worse_than_median(london):
    drawbacks = (find_main_drawback(london, area.name, ignored_aspects=["price"]) for area in london.city.areas)
    mixed_drawbacks = [drawback for drawback in drawbacks if drawback and drawback.verdict == "mixed"]
    assert len(mixed_drawbacks) > 20
    for drawback in mixed_drawbacks:
        # A schools summary cites Attainment 8 and the count of primaries, which is only a denominator.
        weights = {"attainment_8": 1, **london.aspects[drawback.aspect].indicator_weights}
        cited_indicators = summarize_evidence(london, drawback, as_drawback=True).indicators
        [indicator] = (indicator for indicator in cited_indicators if indicator.indicator_id != "primaries")
        assert (indicator.value - indicator.median) * weights[indicator.indicator_id] < 0
