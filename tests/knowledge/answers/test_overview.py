from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.answers.components.indicators import summarize_evidence
from purlieu_knowledge.values.queries import Query, SearchConstraints


def test_overview_cites_indicator_that_supports_positive_verdict(london):
    checked_aspects = []
    for area in london.city.areas[::7]:
        for section in answer_query(london, Query("overview", (area.name,))).sections:
            for verdict in section.verdicts:
                if verdict.verdict == "positive" and verdict.aspect in ("quiet", "safety"):
                    indicator = summarize_evidence(london, verdict).indicators[0]
                    assert indicator in section.cited_indicators
                    assert indicator.value < indicator.median
                    checked_aspects.append(verdict.aspect)
    assert checked_aspects.count("safety") > 5 and checked_aspects.count("quiet") > 5


def test_overview_uses_cost_of_requested_home(london):
    answer = answer_query(london, Query("overview", ("Dulwich",), constraints=SearchConstraints(bedrooms=3)))
    indicator_ids = {indicator.indicator_id for section in answer.sections for indicator in section.cited_indicators}
    assert {indicator_id for indicator_id in indicator_ids if indicator_id.startswith("rent_")} == {"rent_3"}
