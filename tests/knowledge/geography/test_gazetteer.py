import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.values.places import Place

NAMES = ("Ashby", "Ashby Green", "St Anne's Wood", "The Mill", "Mill Park", "Hart and Hound")
GAZETTEER = Gazetteer(Place(name, "area", 0, 0) for name in NAMES)
GAZETTEER_WITH_HOMONYMS = Gazetteer(
    [
        Place("Northgate", "area", 0, 0),
        Place("Northgate (borough)", "borough", 0, 0),
        Place("Belmont (Northgate)", "area", 0, 0),
        Place("Belmont (Southgate)", "area", 0, 0),
        Place("East Corley", "area", 0, 0, aliases=("Corley",)),
        Place("West Corley", "area", 0, 0, aliases=("Corley",), popularity=1),
        Place("Quay station", "station", 0, 0, area="Northgate"),
        Place("Airport", "landmark", 0, 0),
    ]
)


@pytest.mark.parametrize(
    ("text", "expected_matches"),
    [
        ("from ASHBY to ashby-green", [("ASHBY", "Ashby"), ("ashby-green", "Ashby Green")]),
        ("Ashby. Green fields", [("Ashby", "Ashby")]),
        ("Ashby Green’s pubs", [("Ashby Green", "Ashby Green")]),
        ("near Saint Annes Wood", [("Saint Annes Wood", "St Anne's Wood")]),
        ("St. Anne's Wood/Hart & Hound", [("St. Anne's Wood", "St Anne's Wood"), ("Hart & Hound", "Hart and Hound")]),
        ("the Mill Park end", [("Mill Park", "Mill Park")]),
        ("washby mill", []),
    ],
)
def test_find_names_returns_longest_match(text, expected_matches):
    matches = GAZETTEER.find_names(text)
    assert [(text[match.start : match.end], match.places[0].name) for match in matches] == expected_matches


@given(st.lists(st.sampled_from([*NAMES, " ", "'s", "the "]) | st.text(max_size=3)).map("".join))
def test_find_names_returns_disjoint_spans_of_names(text):
    previous_end = 0
    for match in GAZETTEER.find_names(text):
        assert match.start >= previous_end
        assert GAZETTEER.lookup(text[match.start : match.end]) == match.places
        previous_end = match.end


def test_find_names_accepts_combining_accents():
    gazetteer = Gazetteer([Place("Belém Sé", "area", 0, 0)])
    [match] = gazetteer.find_names("in Bele\u0301m Se\u0301 now")
    assert (match.start, match.end) == (3, 13)


def test_find_similar_names_ranks_closest_first():
    top_place, _ = GAZETTEER.find_similar_names("Ashbey")[0]
    assert top_place.name == "Ashby"


@pytest.mark.parametrize(
    ("name", "options", "expected_name"),
    [
        ("northgate", {}, "Northgate"),
        ("Northgate", {"kind": "borough"}, "Northgate (borough)"),
        ("Belmont (Southgate)", {}, "Belmont (Southgate)"),
        ("quay", {}, "Northgate"),
        ("Corley", {"allow_shared_alias": True}, "West Corley"),
    ],
)
def test_resolve_area_returns_single_area(name, options, expected_name):
    assert GAZETTEER_WITH_HOMONYMS.resolve_area(name, **options).area.name == expected_name


@pytest.mark.parametrize(
    ("name", "options", "expected_candidates"),
    [
        ("Belmont", {}, ["Belmont (Northgate)", "Belmont (Southgate)"]),
        ("Belmont", {"allow_shared_alias": True}, ["Belmont (Northgate)", "Belmont (Southgate)"]),
        ("Corley", {}, ["West Corley", "East Corley"]),
        ("Atlantis", {}, []),
        ("Airport", {}, []),
        ("Quay station", {"include_contained": False}, []),
        ("East Corley", {"kind": "borough"}, []),
    ],
)
def test_resolve_area_distinguishes_ambiguous_from_unknown(name, options, expected_candidates):
    resolution = GAZETTEER_WITH_HOMONYMS.resolve_area(name, **options)
    assert resolution.area is None
    assert resolution.is_ambiguous == bool(expected_candidates)
    assert [place.name for place in resolution.candidates] == expected_candidates
