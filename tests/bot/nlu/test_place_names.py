import pytest

from purlieu.nlu.place_names import correct_place_name, find_place_names


@pytest.mark.parametrize(
    ("text", "expected_name", "expected_postcode"),
    [
        ("is se154st quiet", "SE15", "SE15 4ST"),
        ("is se 15 safe", "SE15", None),
        ("peckham se15 4st", "SE15", "SE15 4ST"),
        ("hayes in bromley", "Hayes (Bromley)", None),
        ("camden borough", "Camden (borough)", None),
        ("near brixton tube", "Brixton station", None),
    ],
)
def test_find_place_names_returns_one_name(london, text, expected_name, expected_postcode):
    [name] = find_place_names(text, london.city.gazetteer, [])
    assert (name.places[0].name, name.postcode) == (expected_name, expected_postcode)


@pytest.mark.parametrize(
    ("typed_name", "expected_name"),
    [
        ("walthamstowe", "Walthamstow"),
        ("sheperds bush", "Shepherd's Bush"),
        ("Chizzick", "Chiswick"),
        ("Wexbury", None),
    ],
)
def test_correct_place_name(london, typed_name, expected_name):
    places = correct_place_name(typed_name, london.city.gazetteer)
    assert (places[0].name if places else None) == expected_name
