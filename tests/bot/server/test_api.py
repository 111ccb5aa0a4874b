import json
from urllib.parse import quote as url_quote
from urllib.request import urlopen

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.specs.openapi import checks

SCHEMA_CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def get_json(http, server):
    async def get_json(path, expected_status=200, **query):
        async with http.get(server + path, params=query) as response:
            assert response.status == expected_status
            return await response.json()

    return get_json


async def fetch_all_pages(get_json, path, items_key):
    items = []
    while path:
        page = await get_json(path)
        items += page[items_key]
        path = page["next"]
    return items


async def test_list_areas_paginates_each_area_once(get_json, marlowick):
    areas = await fetch_all_pages(get_json, "/api/areas?limit=7", "areas")
    assert [area["name"] for area in areas] == sorted(area.name for area in marlowick.city.areas)


async def test_list_areas_filters_by_borough(get_json, marlowick, area_name):
    borough = marlowick.city.gazetteer[area_name].borough
    page = await get_json("/api/areas", borough=borough)
    assert {area["name"] for area in page["areas"]} == set(marlowick.expand_place(borough)) - {borough}


async def test_list_areas_filters_by_substring_ignoring_case(get_json, marlowick, area_name):
    page = await get_json("/api/areas", q=area_name[1:].upper())
    assert area_name in [area["name"] for area in page["areas"]]
    assert page["total"] < len(marlowick.city.areas)


async def test_list_areas_ignores_case_blank_values_and_repeated_parameters(get_json):
    page = await get_json("/api/areas?kind=%20BOROUGH&offset=&limit=2&limit=9&unknown=1")
    assert [area["kind"] for area in page["areas"]] == ["borough", "borough"]


async def test_get_area_ignores_case_and_matches_chat_verdict(get_json, bot, area_name):
    profile = await get_json(f"/api/areas/{url_quote(area_name.upper())}")
    [answer] = await bot.reply("test:api", f"is {area_name} safe?")
    assert profile["name"] == area_name
    safety_verdicts = [verdict for verdict in profile["verdicts"] if verdict["aspect"] == "safety"]
    assert safety_verdicts == answer.to_dict()["verdicts"]


async def test_get_area_suggests_spelling_for_unknown_name(get_json, area_name):
    body = await get_json(f"/api/areas/{url_quote(area_name)}x", 404)
    assert f"Did you mean {area_name}" in body["error"]


async def test_get_area_lists_candidates_for_ambiguous_name(http, serve, london_bot):
    response = await http.get(f"{serve(london_bot)}/api/areas/Hayes")
    assert response.status == 400
    message = (await response.json())["error"]
    assert "Hayes (Bromley)" in message
    assert "Hayes (Hillingdon)" in message


async def test_list_quotes_filters_and_paginates_without_duplicates(get_json, area_name):
    quotes = (await get_json("/api/quotes", area=area_name, polarity="positive", limit=100))["quotes"]
    assert len(quotes) > 3
    assert {(quote["area"], quote["polarity"]) for quote in quotes} == {(area_name, "positive")}
    first_page_path = f"/api/quotes?area={url_quote(area_name)}&aspect=&polarity=positive&q=&limit=3"
    assert await fetch_all_pages(get_json, first_page_path, "quotes") == quotes


async def test_list_quotes_accepts_source_title(get_json):
    [expected] = (await get_json("/api/quotes", limit=1))["quotes"]
    assert (await get_json("/api/quotes", source=expected["source"], limit=1))["quotes"] == [expected]


async def test_list_quotes_searches_text(get_json, area_name):
    [expected] = (await get_json("/api/quotes", area=area_name, limit=1))["quotes"]
    search_terms = expected["text"][:200].rpartition(" ")[0]
    quotes = (await get_json("/api/quotes", q=search_terms))["quotes"]
    assert expected["document"] in [quote["document"] for quote in quotes]


@pytest.mark.parametrize(
    ("path", "expected_status", "expected_detail"),
    [
        ("/api/areas?limit=0", 400, "1 to 1000"),
        ("/api/areas?limit=5.0", 400, "limit is '5.0'"),
        ("/api/quotes?since=1899", 400, "1900 to 2100"),
        (f"/api/quotes?q={'x' * 201}", 400, "200"),
        ("/api/areas?offset=1e9", 400, "offset is '1e9'"),
        ("/api/areas?borough=Nowhere", 404, "Nowhere"),
        ("/api/quotes?source=gazette", 400, "gazette"),
        ("/api/quotes?aspect=weather", 400, "safety"),
        ("/api/quotes?polarity=cross", 400, "'positive' or 'negative'"),
        ("/api/quotes?area=Zorblethwaite", 404, "Zorblethwaite"),
        ("/api/analyse", 405, "method"),
        ("/api/nothing", 404, "/openapi.json"),
    ],
)
async def test_api_error_names_invalid_or_allowed_values(get_json, path, expected_status, expected_detail):
    assert expected_detail in (await get_json(path, expected_status))["error"]


async def test_analyse_extracts_opinion_about_given_area(http, server, area_name):
    body = {"text": "The area is very safe.", "area": area_name.lower()}
    response = await http.post(f"{server}/api/analyse", json=body)
    opinions = (await response.json())["opinions"]
    triples = [(opinion["place"], opinion["aspect"], opinion["polarity"]) for opinion in opinions]
    assert (area_name, "safety", "positive") in triples


@pytest.mark.parametrize(
    ("body", "expected_status"),
    [
        ({}, 400),
        ({"text": 7}, 400),
        ({"text": "x" * 10_001}, 413),
        ({"text": "Safe.", "masked": "true"}, 400),
        ({"text": "Safe.", "area": "x" * 201}, 400),
        ({"text": "Safe.", "area": "Zorblethwaite\ud83d"}, 404),
        ({"text": "Safe \ud83d", "area": " ", "scores": None, "\ud83d": 1}, 200),
    ],
)
async def test_analyse_validates_body(http, server, body, expected_status):
    response = await http.post(f"{server}/api/analyse", json=body)
    assert response.status == expected_status
    assert ("error" in await response.json()) == (expected_status != 200)


@pytest.fixture
def openapi_schema(server):
    with urlopen(f"{server}/openapi.json") as response:
        return schemathesis.openapi.from_dict(json.load(response))


def test_api_conforms_to_openapi_document_for_generated_requests(server, openapi_schema):
    operations = [result.ok() for result in openapi_schema.get_all_operations()]
    assert len(operations) > 1
    for operation in operations:
        if operation.path == "/health":
            continue
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=15, suppress_health_check=list(HealthCheck))
            @given(operation.as_strategy(generation_mode=mode))
            def validate_case(case):
                case.call_and_validate(base_url=server, checks=SCHEMA_CHECKS)

            validate_case()


def test_api_conforms_to_openapi_document_for_valid_requests(server, openapi_schema, area_name):
    webhook = openapi_schema["/webhooks/rest/webhook"]["POST"]
    cases = (
        openapi_schema["/health"]["GET"].Case(),
        openapi_schema["/api/areas/{name}"]["GET"].Case(path_parameters={"name": area_name}),
        webhook.Case(body={"message": f"Tell me about {area_name}"}),
        webhook.Case(body={"message": "Best areas for safety"}),
    )
    for case in cases:
        assert case.call_and_validate(base_url=server, checks=SCHEMA_CHECKS).status_code == 200


async def test_get_location_gives_figures_and_stations_of_postcode(get_json):
    location = await get_json("/api/locations/mw41ab")
    values = {figure["measure"]: figure["value"] for figure in location["figures"]}
    assert (location["name"], location["area"], values["flood_zone"]) == ("MW4 1AB", "Sallowdock", 3)
    assert location["places"][0]["name"] == "Sallowdock"
    await get_json("/api/locations/MW4 9ZZ", 404)


async def test_list_places_sorts_by_distance(get_json):
    for near in ("Sallowdock", "MW4 1AB"):
        places = (await get_json("/api/places", near=near, category="pub"))["places"]
        assert places[0]["name"] == "The Bellfounder Arms"
        assert [place["metres"] for place in places] == sorted(place["metres"] for place in places)
    await get_json("/api/places", 400, near="Sallowdock", category="casino")
    await get_json("/api/places", 400)
    await get_json("/api/places", 404, near="MW4 9ZZ")
