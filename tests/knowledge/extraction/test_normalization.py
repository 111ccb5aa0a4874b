import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.extraction.normalization import build_passage, normalize_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sooooo goooood!!!!", "so good!"),
        ("tbh it isnt gr8 :(", "to be honest it isn't great (sadly)"),
        ("@someone v quiet :-) see https://example.com/a", " very quiet (happily) see "),
        ("U Street, u street and the V&A at 10:30 (2000 m)", "U Street, u street and the V&A at 10:30 (2000 m)"),
    ],
)
def test_normalize_text_rewrites_slang_elongations_and_emoticons(text, expected):
    assert normalize_text(text) == expected


@given(st.lists(st.sampled_from(["tbh ", "soooo ", ":) ", "!!!"]) | st.text(max_size=5), min_size=3, max_size=3))
def test_build_passage_preserves_names_and_shifts_their_spans(segments):
    prefix, infix, suffix = segments
    first_start = len(prefix)
    second_start = first_start + 4 + len(infix)
    places = [[(second_start, second_start + 4)], [(first_start, first_start + 4)]]
    passage = build_passage(f"{prefix}Brrr{infix}Nite{suffix}", places)
    assert [passage.text[start:end] for [(start, end)] in passage.places] == ["Nite", "Brrr"]
