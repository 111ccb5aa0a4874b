"""Every message that the bot suggests, in a button or a chip, is parsed as intended."""

from pathlib import Path
from typing import get_args
from uuid import uuid4

import pytest
import yaml

from purlieu.nlu.commands import parse_command
from purlieu_actions.policy import QUESTION_INTENTS
from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.values.queries import AnswerKind

DOMAIN = yaml.safe_load((Path(__file__).parents[2] / "domain.yml").read_bytes())
KIND_BY_TEMPLATE = {
    "{label} in {area}": "assess",
    "Quotes on {label} in {area}": "evidence",
    "Figures on {label} in {area}": "figures",
    "Compare {area} and Dunnerby on {label}": "compare",
    "Best areas for {label}": "recommend",
}
FIRST_MESSAGE_BY_KIND = {
    "assess": "Is Quillgate safe and cheap?",
    "overview": "Tell me about Withercote (Skellmoor)",
    "compare": "Compare Quillgate, Dunnerby and Yarlsey",
    "recommend": "somewhere green within 45 minutes of Quillgate, up to £2,000 a month",
    "similar": "Like Quillgate but quieter, in zone 3",
    "evidence": "Quotes on safety in Quillgate",
    "figures": "Crime figures for Dunnerby",
    "trends": "How has Sallowdock changed?",
    "analyse": "Analyse this: Quillgate has wonderful pubs, but Dunnerby feels unsafe.",
    "nearby": "Which parks are near Quillgate?",
    "journey": "How long does it take to get from Quillgate to Dunnerby?",
    "listing": "Is £1,400 a month fair for a 1 bed in Quillgate?",
    "explain": "Why not Dunnerby?",
    "summary": "What have I told you so far?",
    "unsupported": "Are there night buses in Quillgate?",
    "clarify": "Is Withercote quiet?",
    "unknown_place": "Is Plimbury Cross safe?",
    "decline": "somewhere with no Sikhs",
    "out_of_scope": "Will Yarlsey be a good investment?",
    "smalltalk": "hello",
}
FAILURE_KINDS = ("clarify", "unknown_place", "decline", "out_of_scope", "smalltalk")
EMPTY_RESULT_MESSAGES = [
    "3 bed for £400 a month, 10 minutes to Quillgate",
    "buy a house in zone 1 for £60,000",
    "Which areas are on the up?",
]


async def replay_messages(bot, *messages):
    """Send `messages` in a new conversation, and return the single answer to the last one."""
    sender = uuid4().hex
    for message in messages:
        answers = await bot.reply(sender, message)
    [answer] = answers
    return answer


@pytest.mark.parametrize(("template", "expected_kind"), KIND_BY_TEMPLATE.items())
async def test_aspect_label_resolves_to_its_aspect(bot, template, expected_kind):
    for aspect in load_aspects(bot.knowledge_base.city).values():
        message = template.format(label=aspect.label, area="Withercote (Skellmoor)")
        answer = await replay_messages(bot, message[0].upper() + message[1:])
        assert (answer.kind, answer.aspects) == (expected_kind, (aspect.id,)), message


async def test_chip_removes_only_its_constraint(bot):
    search_message = (
        "a safe 2 bed with parks in north Marlowick, zone 3, near Elvermere, up to £1,900 a month, "
        "40 minutes to Quillgate, not Dunnerby, and no tourists"
    )
    chips = (await replay_messages(bot, search_message)).chips
    assert len(chips) == 10
    for removed_chip in chips:
        answer = await replay_messages(bot, search_message, removed_chip.removal_message)
        assert answer.chips == tuple(chip for chip in chips if chip != removed_chip), removed_chip


async def test_preference_is_removable_by_label(bot):
    for aspect in load_aspects(bot.knowledge_base.city).values():
        answer = await replay_messages(bot, f"Best areas for {aspect.label}", f"I don't care about {aspect.label}")
        assert (answer.kind, answer.aspects) == ("recommend", ()), aspect.label


def test_full_place_name_resolves_unambiguously(london):
    for place in filter(lambda place: place.has_profile, london.city.gazetteer):
        place_entities = parse_command(f"Safety in {place.name}", london).get_places()
        assert [(entity.value, entity.candidates) for entity in place_entities] == [(place.name, ())]


@pytest.mark.parametrize("message", ["hello", "sdfg hjkl", "is it safe?", "where is your data from?", "Help me choose"])
async def test_domain_response_buttons_advance_conversation(bot, message):
    fallback_text = DOMAIN["responses"]["utter_nlu_fallback"][0]["text"]
    first_answer = await replay_messages(bot, message)
    assert first_answer.suggestions
    for suggestion in first_answer.suggestions:
        answer = await replay_messages(bot, message, suggestion)
        assert answer.kind not in ("decline", "out_of_scope", "unknown_place", "smalltalk"), suggestion
        assert answer.text not in (first_answer.text, fallback_text), suggestion


def test_first_messages_cover_every_answer_kind():
    assert set(FIRST_MESSAGE_BY_KIND) == set(get_args(AnswerKind))


@pytest.mark.parametrize("first_message", [*FIRST_MESSAGE_BY_KIND.values(), *EMPTY_RESULT_MESSAGES])
async def test_suggestions_and_chips_get_new_answers(bot, first_message):
    async def check_follow_ups(history, previous_answer, depth):
        removal_messages = [chip.removal_message for chip in previous_answer.chips]
        for follow_up in (*previous_answer.suggestions, *removal_messages):
            messages = [*history, follow_up]
            assert previous_answer.kind in ("clarify", "unknown_place") or parse_command(follow_up, bot.knowledge_base)
            answer = await replay_messages(bot, *messages)
            is_form_question = answer.kind == "clarify" and "Help me choose" in messages
            assert answer.kind not in FAILURE_KINDS or is_form_question or follow_up == "Start over", messages
            assert answer.text != previous_answer.text, messages
            if depth:
                await check_follow_ups(messages, answer, depth - 1)

    first_answer = await replay_messages(bot, first_message)
    assert first_message in EMPTY_RESULT_MESSAGES or FIRST_MESSAGE_BY_KIND[first_answer.kind] == first_message
    assert first_answer.suggestions
    await check_follow_ups([first_message], first_answer, depth=1)


def test_domain_has_response_for_every_non_query_intent():
    non_query_intents = set(DOMAIN["intents"]) - {*QUESTION_INTENTS, "help_me_choose"}
    assert {f"utter_{intent}" for intent in non_query_intents} <= set(DOMAIN["responses"])
