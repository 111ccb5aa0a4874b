import pytest

from purlieu_knowledge.text_repair import repair_text


@pytest.mark.parametrize("garbled", ["isnâ€™t", "isnÕt", "isn´t", "isn\ufffdt", "isn?t", "isn‚Äôt"])
def test_repair_text_restores_negation(garbled):
    assert repair_text(f"It {garbled} safe.") == "It isn’t safe."


def test_repair_text_keeps_correct_text():
    text = "“Żabka” isn’t a café, and it isn't £5…"
    assert repair_text(text) == text
