from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query


def answer_nearby_query(knowledge_base, place, *categories, **fields):
    return answer_query(knowledge_base, Query("nearby", (place,), categories=categories, **fields))


def test_nearby_pages_through_places_by_distance(marlowick):
    places = [
        place for page in (0, 1) for place in answer_nearby_query(marlowick, "Tarnmouth", "pub", page=page).places
    ]
    assert places[0].name == "The Lantern Arms"
    assert len({place.name for place in places}) == 10
    assert [place.metres for place in places] == sorted(place.metres for place in places)


def test_nearby_measures_from_named_station(marlowick):
    answer = answer_nearby_query(marlowick, "Vantry Road station", "station")
    assert (answer.places[0].name, answer.places[0].metres) == ("Vantry Road", 0)
    assert answer.areas == ("Withercote (Ellerwade)",)


def test_nearby_without_category_lists_surroundings_and_ignores_features(marlowick):
    answer = answer_nearby_query(marlowick, "Tarnmouth", features=("a lido",))
    assert {"station", "supermarket", "park", "gp"} <= {place.category for place in answer.places}
    assert [request.text for request in answer.ignored] == ["a lido"]


def test_nearby_filters_by_matching_feature(marlowick):
    answer = answer_nearby_query(marlowick, "Tarnmouth", "secondary_school", features=("outstanding",))
    assert answer.places and all("Outstanding" in place.detail for place in answer.places)
    assert not answer.ignored


def test_nearby_selects_requested_school_stage(marlowick):
    answer = answer_nearby_query(marlowick, "Tarnmouth", "primary_school", "secondary_school", school_stage="secondary")
    assert {place.category for place in answer.places} == {"secondary_school"}


def test_nearby_without_table_lists_stations_and_ignores_other_categories(london):
    answer = answer_nearby_query(london, "Peckham", "station", "gp")
    assert answer.places[0].name == "Peckham Rye"
    assert [request.reason for request in answer.ignored] == ["no_data"]
