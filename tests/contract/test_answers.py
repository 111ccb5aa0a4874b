"""The Answer and the REST envelope."""

from uuid import uuid4

import pytest

from .shapes import assert_shape
from .support import REST_PATH

# For each kind: a message, and the nested shapes that its Answer must contain.
KINDS = {
    "assess": ("is Quillgate safe and cheap?", {"Verdict", "VerdictSummary", "Figure", "Line", "SectionQuote"}),
    "overview": ("what is Elvermere like?", {"Verdict", "Line"}),
    "compare": ("which is safer, Elvermere or Sallowdock?", {"Verdict", "Line"}),
    "recommend": ("somewhere safe, 2 bed under £1,800, within 40 minutes of Tarnmouth", {"Result", "Chip", "Commute"}),
    "similar": ("somewhere like Elvermere but cheaper", {"Result"}),
    "evidence": ("what do people say about safety in Sallowdock?", {"SectionQuote"}),
    "figures": ("what is the average rent in Quillgate?", {"Line", "Figure"}),
    "trends": ("what's changing in Sallowdock?", {"Series", "Point"}),
    "analyse": ('analyse this: "Quillgate is very safe but expensive."', {"Section"}),
    "clarify": ("is Withercote safe?", set()),
    "unknown_place": ("is Zorblington safe?", set()),
    "decline": ("find me an area with no immigrants", set()),
    "out_of_scope": ("give me a recipe for pancakes", set()),
    "smalltalk": ("hello", set()),
}
LIMITS = {
    "2 bed under £1,800": {"rent_pcm": 1800, "bedrooms": 2},
    "I want to buy a flat under £400,000": {"price": 400000},
    "somewhere quiet in north Marlowick": {"region": "north"},
    "somewhere quiet in zone 3": {"zone": 3},
    "somewhere safe but not Quillgate": {"exclude": ["Quillgate"]},
    "somewhere safe that is not touristy": {"avoid": ["touristy"]},
}


@pytest.mark.parametrize("kind", KINDS)
def test_answer_has_recorded_shape(contract_client, kind):
    message, expected_shapes = KINDS[kind]
    answer = contract_client.send_message(uuid4().hex, message)
    assert answer["kind"] == kind
    assert assert_shape(answer, "Answer") >= expected_shapes


@pytest.mark.parametrize("message", LIMITS)
def test_answer_reports_limits(contract_client, message):
    answer = contract_client.send_message(uuid4().hex, message)
    assert_shape(answer, "Answer")
    assert answer["limits"].items() >= LIMITS[message].items()


def test_chip_removes_its_limit(contract_client):
    sender = uuid4().hex
    [chip] = [
        chip
        for chip in contract_client.send_message(sender, "somewhere safe under £1,800 a month")["chips"]
        if "800" in chip["label"]
    ]
    assert "rent_pcm" not in contract_client.send_message(sender, chip["remove"])["limits"]


def test_rest_webhook_returns_text_then_answer(contract_client):
    sender = uuid4().hex
    text, custom = contract_client.fetch_json(REST_PATH, {"sender": sender, "message": "is Quillgate safe?"})
    assert "Button" in assert_shape(text, "TextMessage")
    assert_shape(custom, "CustomMessage")
    assert text["recipient_id"] == custom["recipient_id"] == sender
    assert (custom["custom"]["areas"], custom["custom"]["aspects"]) == (["Quillgate"], ["safety"])


def test_rest_webhook_assigns_sender_when_omitted(contract_client):
    sender = contract_client.fetch_json(REST_PATH, {"message": "is Quillgate safe?"})[0]["recipient_id"]
    assert contract_client.send_message(sender, "is it quiet?")["areas"] == ["Quillgate"]
