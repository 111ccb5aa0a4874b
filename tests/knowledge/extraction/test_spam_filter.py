import pytest

from purlieu_knowledge.extraction.spam_filter import is_spam

POST = "Moved to Penge last spring and the high street keeps getting better, with 3 new cafes."


@pytest.mark.parametrize(
    "text",
    [
        "Penge is the best! Click here for 50% off https://example.com",
        "Earn money with bitcoin, DM me",
        "Your post was removed. I am a bot.",
        "Penge rocks " * 20,
    ],
)
def test_is_spam_detects_promotions_bots_and_repetition(text):
    assert is_spam(text)


@pytest.mark.parametrize(
    "text",
    [
        POST,
        "Our street has a WhatsApp group, and residents get 10% off at the cafe.",
        "There is a casino next to a payday loan shop.",
        "Crime map: https://example.com",
        "",
    ],
)
def test_is_spam_accepts_legitimate_posts(text):
    assert not is_spam(text)
