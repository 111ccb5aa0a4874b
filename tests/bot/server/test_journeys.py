import pytest


async def test_get_journey_from_coordinates_equals_journey_from_station(http, server, marlowick):
    station = marlowick.city.gazetteer["Fennycroft station"]
    journeys = []
    for origin in (station.name, f"{station.latitude},{station.longitude}"):
        response = await http.get(f"{server}/api/journeys", params={"from": origin, "to": "Sallowdock station"})
        journeys.append(await response.json())
    assert journeys[0]["legs"] == journeys[1]["legs"]
    assert journeys[0]["minutes"] == journeys[1]["minutes"] == 14 + 2 + 3


@pytest.mark.parametrize(
    ("query", "expected_status"),
    [
        ("from=Quillgate&to=MW2&mode=CYCLE", 200),
        ("from=Quillgate", 400),
        ("from=Quillgate&to=Tarnmouth&mode=drive", 400),
        ("from=Quillgate&to=Atlantis", 404),
        ("from=Quillgate&to=51.5,-0.1", 404),
    ],
)
async def test_get_journey_validates_parameters(http, server, query, expected_status):
    assert (await http.get(f"{server}/api/journeys?{query}")).status == expected_status
