from random import Random

import pytest

pytest.importorskip("faker")

from purlieu_tools.privacy.grammar import SentenceGenerator, parse_markers


def test_parse_markers_returns_offsets_of_each_label():
    tagged = parse_markers("a [b [c]] <d>")
    assert tagged.text == "a b c d"
    assert tagged.offsets_by_label == ({2, 3, 4}, {6})


def test_generate_text_expands_every_symbol_and_balances_labels():
    generator = SentenceGenerator(Random(0))
    texts = [generator.generate_text() for _ in range(2000)]
    assert not any(set("{}|") & set(text.text) for text in texts)
    assert 600 < sum(bool(text.offsets_by_label[0]) for text in texts) < 1000
