import datetime
from types import SimpleNamespace

import pytest

from purlieu_knowledge.quotes.scoring import compute_quality_score

TEXT = "The market sells plantain and salt fish on Saturdays."
TODAY = datetime.date.today()


def score_sentence(**overrides):
    fields = {"text": TEXT, "author_role": "resident", "date": TODAY, "named": False, "is_ingested": False}
    return compute_quality_score(SimpleNamespace(**fields | overrides))


def test_compute_quality_score_orders_by_source_role_and_age():
    scores = [
        score_sentence(is_ingested=True, author_role="unknown", date=None),
        score_sentence(),
        score_sentence(author_role="host", is_ingested=True),
        score_sentence(author_role="visitor", date=datetime.date(2008, 1, 1)),
    ]
    assert scores[0] > scores[2] > scores[3]
    assert scores[1] > scores[2]
    assert score_sentence(is_ingested=True, author_role="unknown") > scores[1]


def test_compute_quality_score_sums_bonuses_and_penalties():
    role, named_area, content_words, advertising_word, context_dependence = 0.3, 0.5, 3 * 0.1, -0.25, -0.5
    expected = role + named_area + content_words + advertising_word + context_dependence
    text = "But Penge has a vibrant area with a bakery and a park."
    assert score_sentence(text=text, author_role="visitor", date=None, named=True) == pytest.approx(expected)
