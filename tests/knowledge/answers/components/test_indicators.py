from dataclasses import replace

from purlieu_knowledge.answers.components.indicators import describe_indicator, summarize_evidence
from purlieu_knowledge.values.profiles import Verdict


def test_describe_indicator_names_crime_category(marlowick):
    indicators = marlowick.profiles["Yarlsey"].indicators
    assert describe_indicator(indicators["crime_rate"]) == "46 crimes per 1,000 residents"
    assert describe_indicator(indicators["crime_violence"]).startswith(indicators["crime_violence"].name)


def test_summarize_evidence_adds_offsetting_indicator_for_mixed_verdict(london):
    summary = summarize_evidence(london, london.get_verdict("Eltham", "safety"))
    assert [indicator.indicator_id for indicator in summary.indicators] == ["crime_rate", "crime_adjusted"]
    assert all(describe_indicator(indicator) in summary.text for indicator in summary.indicators)


def test_summarize_evidence_never_cites_restaurants_for_nightlife(london):
    summaries = (summarize_evidence(london, london.get_verdict(area.name, "nightlife")) for area in london.city.areas)
    cited_ids = {indicator.indicator_id for summary in summaries for indicator in summary.indicators}
    assert "pubs" in cited_ids and "restaurants" not in cited_ids


def test_summarize_evidence_qualifies_negative_count_equal_to_median(london):
    pubs = replace(london.profiles["Soho"].indicators["pubs"], value=4, median=4)
    verdict = Verdict("Soho", "nightlife", "negative", "figures", indicators=(pubs,))
    assert summarize_evidence(london, verdict).text == "4 pubs and bars within 800 m, and half of London has no more"
