import datetime

import pytest

from purlieu_knowledge.answers.components.opinion_trends import build_opinion_trends_section
from purlieu_knowledge.values.profiles import Trend

MONTH = datetime.date(2020, 5, 1)


@pytest.mark.parametrize(
    ("author_count", "expected_count", "z_score", "is_significant"),
    [(6, 0.2, 13, False), (8, 1.5, 5.3, False), (8, 0.5, 10, True), (12, 3, 5.2, True), (0, 30, -5.5, True)],
)
def test_opinion_trends_section_qualifies_and_later_omits_insignificant_trend(
    marlowick, author_count, expected_count, z_score, is_significant
):
    trend = Trend(
        area="Quillgate",
        term="market",
        aspect=None,
        polarity=None,
        first_month=MONTH,
        last_month=MONTH,
        author_count=author_count,
        expected_count=expected_count,
        z_score=z_score,
        origin="social",
        sentence_id=None,
    )
    recent_section = build_opinion_trends_section(marlowick, "Quillgate", recent_trends=[trend], all_trends=[trend])
    past_section = build_opinion_trends_section(marlowick, "Quillgate", recent_trends=[], all_trends=[trend])
    assert ("chance" in recent_section.text) != is_significant
    assert any(trend.term in line.body for line in past_section.lines) == is_significant
