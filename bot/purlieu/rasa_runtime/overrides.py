"""Faster replacements for parts of Rasa that run on every turn.

They override private members, which is safe because Rasa is pinned to one version.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jsonschema import Draft7Validator
from rasa.core.actions.action import RemoteAction
from rasa.core.policies.rule_policy import RULES, RulePolicy
from rasa.core.processor import MessageProcessor
from rasa.engine.loader import load_predict_graph_runner
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.engine.storage.local_model_storage import LocalModelStorage

from purlieu.rasa_runtime.shims import evaluate_graph

_MAX_INLINE_PARSE_LENGTH = 400
"""Up to this many characters, parsing on the event loop is faster than switching to a thread."""
_LONG_MESSAGE_EXECUTOR = ThreadPoolExecutor(max_workers=1, thread_name_prefix="long-message")

TrackerState = dict[str, dict[str, Any]]


class InferenceProcessor(MessageProcessor):
    """Rasa's message processor, without the work that only training and debugging need."""

    @staticmethod
    def _load_model(model_path: Path) -> tuple[str, Any, DirectGraphRunner]:
        with TemporaryDirectory() as directory:
            metadata, runner = load_predict_graph_runner(
                Path(directory), model_path, LocalModelStorage, DirectGraphRunner
            )
        return model_path.name, metadata, runner

    async def parse_message(self, message: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Run the NLU. Long messages share one thread, so that they don't block the event loop."""
        coroutine = super().parse_message(message, *args, **kwargs)
        if len(message.text) <= _MAX_INLINE_PARSE_LENGTH:
            return await coroutine
        return await asyncio.get_running_loop().run_in_executor(_LONG_MESSAGE_EXECUTOR, asyncio.run, coroutine)

    @staticmethod
    def _log_slots(tracker: Any) -> None:
        """Log nothing, because slots contain user text."""

    def _check_for_unseen_features(self, parse_data: Any) -> None:
        """Skip this check, which builds an empty domain on every turn. `rasa data validate` gives the same warning."""


class DirectGraphRunner(DaskGraphRunner):
    """A graph runner that builds its graph once. Rasa's runner prunes, rebuilds and logs it three times per turn."""

    def __init__(self, graph_schema: Any, *args: Any) -> None:
        for node in graph_schema.nodes.values():
            if node.uses is RulePolicy:
                node.uses = IndexedRulePolicy
        super().__init__(graph_schema, *args)
        self._graph = self._build_dask_graph(graph_schema)

    def run(self, inputs: dict[str, Any] | None = None, targets: list[str] | None = None) -> dict[str, Any]:
        input_nodes = {name: (name, value) for name, value in (inputs or {}).items()}
        return dict(evaluate_graph(self._graph | input_nodes, targets or self._graph_schema.target_names))


class IndexedRulePolicy(RulePolicy):
    """A rule policy that makes the same predictions as Rasa's, but tests only the rules for the current intent.

    Rasa's policy tests every rule three times per turn, which takes longer than the NLU.
    """

    def _find_action_from_rules(self, tracker: Any, domain: Any, use_text_for_last_user_input: bool) -> Any:
        if use_text_for_last_user_input and not self._has_text_rules and not tracker.active_loop_name:
            return None, None, False
        return super()._find_action_from_rules(tracker, domain, use_text_for_last_user_input)

    def _get_possible_keys(self, lookup: dict[str, str], states: list[TrackerState]) -> set[str]:
        matching_intents = (None, _get_intent(states[-1]))
        candidate_rules = {key: "" for key in lookup if self._intent_by_rule_key.get(key) in matching_intents}
        return super()._get_possible_keys(candidate_rules, states)

    @cached_property
    def _intent_by_rule_key(self) -> dict[str, str | None]:
        """The intent that each rule's last state requires, or None if it requires none."""
        return {key: _get_intent(self._rule_key_to_state(key)[-1]) for key in self.lookup[RULES]}

    @cached_property
    def _has_text_rules(self) -> bool:
        """Whether any rule responds to a user message without requiring an intent."""
        last_states = (self._rule_key_to_state(key)[-1] for key in self.lookup[RULES])
        return any(
            state["prev_action"].get("action_name") == "action_listen" and not _get_intent(state)
            for state in last_states
        )


def compile_action_validator() -> None:
    """Replace Rasa's validation of action results with precompiled validators, one per event type.

    For each result, Rasa validates its JSON schema again and then tests each event against all 23 event schemas,
    which takes longer than the rest of the turn.
    """
    result_schema = RemoteAction.action_response_format_spec()
    event_schema = result_schema["properties"]["events"]["items"]
    validator_by_event_type = {
        schema["properties"]["event"]["const"]: Draft7Validator(schema) for schema in event_schema["oneOf"]
    }
    common_event_schema = {keyword: value for keyword, value in event_schema.items() if keyword != "oneOf"}
    event_type_schema = {"properties": {"event": {"enum": list(validator_by_event_type)}}}
    events_schema = {"type": "array", "items": {"allOf": [common_event_schema, event_type_schema]}}
    result_validator = Draft7Validator(
        result_schema | {"properties": result_schema["properties"] | {"events": events_schema}}
    )

    def validate_result(result: dict[str, Any]) -> None:
        result_validator.validate(result)
        for event in result.get("events", ()):
            validator_by_event_type[event["event"]].validate(event)

    RemoteAction._validate_action_result = staticmethod(validate_result)


def _get_intent(state: TrackerState) -> str | None:
    return state.get("user", {}).get("intent")
