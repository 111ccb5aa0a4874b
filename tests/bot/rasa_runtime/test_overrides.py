"""Each override must behave as the Rasa code that it replaces. Rasa is imported lazily, to keep collection fast."""

import copy
import itertools

import pytest


@pytest.fixture
def validate_action_result():
    # isort: off
    from purlieu.rasa_runtime.overrides import compile_action_validator
    from rasa.core.actions.action import RemoteAction
    # isort: on

    compile_action_validator()
    return RemoteAction("any", None)._validate_action_result


@pytest.mark.parametrize(
    "invalid_fields", [{"events": [{"event": "slot"}]}, {"events": [{"event": "unknown"}]}, {"responses": ["Hello."]}]
)
def test_action_validator_rejects_only_invalid_result(validate_action_result, invalid_fields):
    from jsonschema import ValidationError

    valid_result = {"events": [{"event": "slot", "name": "area", "value": "Ashby"}], "responses": [{"text": "Hello."}]}
    validate_action_result(valid_result)
    with pytest.raises(ValidationError):
        validate_action_result(valid_result | invalid_fields)


async def test_direct_graph_runner_matches_dask_graph_runner(bot, area_name):
    from rasa.core.channels.channel import UserMessage
    from rasa.engine.runner.dask import DaskGraphRunner

    await bot.reply("test:runners", f"is {area_name} safe?")
    processor = bot.turn_runner.processor
    nlu_target, core_target = processor.model_metadata.nlu_target, processor.model_metadata.core_target
    inputs = {"__message__": [UserMessage("is it quiet?")], "__tracker__": await processor.get_tracker("test:runners")}

    actual = processor.graph_runner.run(inputs, [nlu_target, core_target])
    expected = DaskGraphRunner.run(processor.graph_runner, inputs, [nlu_target, core_target])

    assert actual[core_target] == expected[core_target]
    assert actual[nlu_target][0].as_dict(True) == expected[nlu_target][0].as_dict(True)


def test_indexed_rule_policy_matches_rule_policy_for_every_intent(bot):
    from rasa.core.policies.rule_policy import RulePolicy
    from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered
    from rasa.shared.core.trackers import DialogueStateTracker

    from purlieu.rasa_runtime.overrides import IndexedRulePolicy

    processor = bot.turn_runner.processor
    domain = processor.domain
    components = (node._component for node in processor.graph_runner._instantiated_nodes.values())
    [indexed_policy] = (component for component in components if isinstance(component, IndexedRulePolicy))
    reference_policy = copy.copy(indexed_policy)
    reference_policy.__class__ = RulePolicy

    listen_event, form_event = ActionExecuted("action_listen"), ActionExecuted("search_form")
    prefixes = ([], [listen_event, UserUttered("x", {"name": "help_me_choose"}), form_event, ActiveLoop("search_form")])
    suffixes = ([], [ActionExecuted("action_answer")], [form_event, ActiveLoop(None), SlotSet("requested_slot", None)])
    predicted_actions = set()
    for intent, prefix, suffix in itertools.product(domain.intents, prefixes, suffixes):
        events = [*prefix, listen_event, UserUttered("x", {"name": intent}), *suffix]
        tracker = DialogueStateTracker.from_events("any", events, domain.slots)
        actual = indexed_policy.predict_action_probabilities(tracker, domain)
        expected = reference_policy.predict_action_probabilities(tracker, domain)
        assert (actual.probabilities, actual.events) == (expected.probabilities, expected.events)
        predicted_actions.add(domain.action_names_or_texts[actual.max_confidence_index])
    assert predicted_actions >= {"action_answer", "action_listen", "search_form", "action_show_shortlist"}
