import pytest

from purlieu_models.privacy.model import get_privacy_tagger

THRESHOLD = 0.1
HARMLESS_CLAUSE = "the parks are lovely and the buses are frequent, "


@pytest.mark.parametrize("clause_count", [0, 4, 5, 60])
def test_score_text_finds_name_at_end_of_long_text(clause_count):
    prefix = "Overall " + HARMLESS_CLAUSE * clause_count
    assert get_privacy_tagger().score_text(f"{prefix}but Mr Okonedo sells drugs.").private >= THRESHOLD
    assert get_privacy_tagger().score_text(f"{prefix}but rents are high.").private < THRESHOLD


@pytest.mark.parametrize("text", ["", " ", "[SEP]", "🙂", "x" * 500])
def test_score_text_returns_probabilities_for_any_text(text):
    assert all(0 <= score <= 1 for score in get_privacy_tagger().score_text(text))
