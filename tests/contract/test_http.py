"""The HTTP API, its errors, the monitoring routes and the server's settings."""

import re
from uuid import uuid4

import pytest

from .shapes import assert_shape
from .support import REST_PATH, load_snapshot

ASPECTS = {column.removesuffix("_basis") for column in load_snapshot("csv_headers")["profiles"] if "_basis" in column}


def test_areas_page_has_recorded_shape(contract_client):
    page = contract_client.fetch_json("/api/areas?limit=2")
    assert "Area" in assert_shape(page, "AreaPage")
    assert page["areas"][0]["summary"].keys() >= ASPECTS
    assert contract_client.fetch_json(page["next"]) == contract_client.fetch_json("/api/areas?limit=2&offset=2")


@pytest.mark.parametrize(
    ("query", "expected_names"),
    [
        ("kind=borough", {"Ellerwade (borough)", "Skellmoor (borough)", "Tarnmouth (borough)"}),
        ("borough=Tarnmouth+borough", {"Pell and Garrow", "Quillgate", "Sallowdock", "Tarnmouth"}),
        ("q=quill&borough=", {"Quillgate"}),
    ],
)
def test_areas_applies_filter(contract_client, query, expected_names):
    page = contract_client.fetch_json(f"/api/areas?{query}")
    assert_shape(page, "AreaPage")
    assert {area["name"] for area in page["areas"]} == expected_names
    assert (page["total"], page["next"]) == (len(expected_names), None)


@pytest.mark.parametrize("name", ["Quillgate", "quilly", "Quillgate%20station"])
def test_area_profile_has_recorded_shape(contract_client, name):
    profile = contract_client.fetch_json(f"/api/areas/{name}")
    assert assert_shape(profile, "Profile") >= {"Verdict", "Figure"}
    assert profile["name"] == "Quillgate"


def test_quotes_page_has_recorded_shape(contract_client):
    page = contract_client.fetch_json("/api/quotes?limit=2")
    assert "Quote" in assert_shape(page, "QuotePage")
    assert contract_client.fetch_json(page["next"]) == contract_client.fetch_json("/api/quotes?limit=2&offset=2")


@pytest.mark.parametrize(
    ("field", "value"), [("area", "Sallowdock"), ("aspect", "safety"), ("polarity", "negative"), ("voice", "visitor")]
)
def test_quotes_applies_filter(contract_client, field, value):
    assert {quote[field] for quote in contract_client.fetch_json(f"/api/quotes?{field}={value}")["quotes"]} == {value}


def test_quotes_applies_since(contract_client):
    quotes = contract_client.fetch_json("/api/quotes?since=2025&limit=100")["quotes"]
    assert min(quote["date"] for quote in quotes) >= "2025"


def test_quotes_searches_words(contract_client):
    page = contract_client.fetch_json("/api/quotes?q=warehouses")
    assert_shape(page, "QuotePage")
    assert any("warehouse" in quote["text"] for quote in page["quotes"])


@pytest.mark.parametrize(
    ("body", "expected_place"),
    [
        ({"text": "Quillgate is very safe."}, "Quillgate"),
        ({"text": "The area is very safe.", "area": "Elvermere"}, "Elvermere"),
        ({"text": "LOCATION1 is very safe.", "masked": True, "scores": True}, "LOCATION1"),
    ],
)
def test_analyse_has_recorded_shape(contract_client, body, expected_place):
    analysis = contract_client.fetch_json("/api/analyse", body)
    assert ("Probabilities" in assert_shape(analysis, "Analysis")) == ("scores" in body)
    assert {opinion["place"] for opinion in analysis["opinions"]} == {expected_place}


@pytest.mark.parametrize(
    ("path", "body", "expected_status"),
    [
        pytest.param(REST_PATH, b"{not json", 400, id="malformed-json"),
        pytest.param(REST_PATH, {"sender": "no-message"}, 400, id="missing-message"),
        pytest.param(REST_PATH, {"message": "x" * 600_000}, 413, id="oversized-body"),
        pytest.param("/api/areas?limit=many", None, 400, id="invalid-limit"),
        pytest.param("/api/areas/Withercote", None, 400, id="ambiguous-area"),
        pytest.param("/api/areas/Zorblington", None, 404, id="unknown-area"),
        pytest.param("/api/quotes?polarity=sideways", None, 400, id="invalid-polarity"),
        pytest.param("/api/analyse", {}, 400, id="missing-text"),
        pytest.param("/api/analyse", {"text": "word " * 2_001}, 413, id="oversized-text"),
        pytest.param("/no-such-path", None, 404, id="unknown-path"),
    ],
)
def test_error_has_recorded_status_and_shape(contract_client, path, body, expected_status):
    response = contract_client.send_request(path, body)
    assert response.status == expected_status
    assert_shape(response.json(), "Error")


def test_health_has_recorded_shape(contract_client):
    health = contract_client.fetch_json("/health")
    assert_shape(health, "Health")
    assert (health["status"], health["city"]) == ("ok", "marlowick")
    assert health["text"]["read"] == health["text"]["total"] > 0


def test_metrics_has_recorded_names_and_labels(contract_client):
    contract_client.send_message(uuid4().hex, "hello")
    metrics = contract_client.send_request("/metrics").text
    assert re.search(r'^purlieu_turn_seconds_count\{.*kind="smalltalk"', metrics, re.MULTILINE)
    assert re.search(rf'^purlieu_http_requests_total\{{(?=.*route="{REST_PATH}").*status="200"', metrics, re.MULTILINE)
    assert "# TYPE purlieu_failures_total counter" in metrics


def test_openapi_lists_recorded_routes(contract_client):
    paths = contract_client.fetch_json("/openapi.json")["paths"]
    for path, operations in load_snapshot("routes").items():
        for method, expected_names in operations.items():
            names = {parameter.get("name") for parameter in paths[path][method].get("parameters", [])}
            assert names >= set(expected_names), path


@pytest.mark.parametrize(("path", "content_type"), [("/", "text/html"), ("/widget.js", "javascript")])
def test_widget_is_served(contract_client, path, content_type):
    response = contract_client.send_request(path)
    assert response.status == 200
    assert content_type in response.headers["Content-Type"]


@pytest.mark.parametrize(("origin", "is_allowed"), [("https://example.net", True), ("https://example.com", False)])
def test_allowed_origins_sets_cors_header(contract_client, origin, is_allowed):
    response = contract_client.send_request("/api/areas?limit=1", headers={"Origin": origin})
    assert response.headers["Access-Control-Allow-Origin"] == (origin if is_allowed else None)


def test_rate_limit_applies_per_sender(contract_client):
    body, headers = {"sender": uuid4().hex, "message": "hello"}, {"X-Forwarded-For": "192.0.2.1"}
    responses = [contract_client.send_request(REST_PATH, body, headers) for _ in range(41)]
    assert [response.status for response in responses] == [200] * 40 + [429]
    assert int(responses[-1].headers["Retry-After"]) > 0
    assert_shape(responses[-1].json(), "Error")


def test_rate_limit_applies_per_forwarded_address(contract_client):
    path, headers = "/api/areas?limit=1", {"X-Forwarded-For": "192.0.2.2"}
    assert [contract_client.send_request(path, headers=headers).status for _ in range(201)] == [200] * 200 + [429]
    assert contract_client.send_request(path).status == 200
