"""The rules and cues around the chat model, on wording where they decide."""

import pytest

from purlieu.nlu.parser import parse_message


def get_place_roles(parse):
    return {entity.value: entity.role for entity in parse.entities if entity.entity == "place"}


@pytest.mark.parametrize("context", ["assess", "figures", "evidence", "trends", "nearby"])
def test_bare_place_repeats_previous_intent(london, context):
    assert parse_message("ok and what about Sidcup?", context, london).intent == context


def test_bare_aspect_continues_trends(london):
    assert parse_message("and the rents?", "trends", london).intent == "trends"


def test_negated_place_is_excluded_after_workplace(london):
    parse = parse_message("I work in Soho and need a cheap room, anywhere but Hackney", "none", london)
    assert get_place_roles(parse) == {"Soho": "work", "Hackney": "exclude"}


def test_misspelt_place_is_corrected_and_disclosed(london):
    parse = parse_message("is Wimbeldon quiet", "none", london)
    corrections = [entity.value for entity in parse.entities if entity.entity == "correction"]
    assert (get_place_roles(parse), corrections) == ({"Wimbledon": None}, ["Wimbledon"])


@pytest.mark.parametrize("group", ["Muslim", "Jewish", "Polish", "Nigerian"])
def test_self_description_is_not_declined(london, group):
    assert parse_message(f"we are {group} and don't want anywhere rough", "none", london).intent != "avoid_group"


@pytest.mark.parametrize("text", ["\n", "?", "...\n\nHello", "İ" * 50 + "\nBow 900", "a. " * 3_000, "\n£900 in Bow"])
def test_entities_lie_within_unusual_text(london, text):
    parse = parse_message(text, "none", london)
    assert sum(parse.intents.values()) == pytest.approx(1, abs=0.01)
    assert all(0 <= entity.start <= entity.end <= len(text) for entity in parse.entities)
