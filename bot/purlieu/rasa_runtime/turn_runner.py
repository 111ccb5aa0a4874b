"""Run one turn through Rasa, with the custom actions in this process."""

import asyncio
import json
import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.lock_store import InMemoryLockStore
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.utils.endpoints import ClientResponseError, EndpointConfig
from rasa.utils.log_utils import configure_structlog
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import ActionExecutionRejection

from purlieu.conversation_store import ConversationStore
from purlieu.metrics import FAILURES
from purlieu.rasa_runtime.overrides import InferenceProcessor, compile_action_validator
from purlieu.rasa_runtime.project import Project, get_or_train_model
from purlieu.rasa_runtime.tracker_store import TrimmingTrackerStore
from purlieu.static_answers import INTERNAL_ERROR
from purlieu_actions.context import current_guide
from purlieu_actions.messages import get_city_placeholders
from purlieu_knowledge.values.answers import Answer

_ACTION_THREAD_COUNT = 32
_ACTION_TIMEOUT_SECONDS = 10

logger = logging.getLogger(__name__)


class TurnRunner:
    """Rasa's message processor, with in-process actions and Purlieu's tracker store.

    Rasa's `Agent` is not used, because it suppresses a failed save and polls for its locks once a second. The caller
    must serialise the turns of each conversation.

    Args:
        project: The Rasa project. Its model is trained if it isn't cached.
        home: `PURLIEU_HOME`, which contains the model cache.
        conversation_store: The store for the trackers' events.
        actions_package: The package whose `Action` classes are registered.
        action_timeout_seconds: How long an action may run before the turn gets an error answer.
    """

    def __init__(
        self,
        project: Project,
        home: Path,
        conversation_store: ConversationStore,
        actions_package: str = "purlieu_actions",
        action_timeout_seconds: float = _ACTION_TIMEOUT_SECONDS,
    ) -> None:
        # By default structlog prints every message and slot.
        configure_structlog(logging.WARNING)
        compile_action_validator()
        model_path = get_or_train_model(project, home)
        self._action_endpoint = _InProcessActionEndpoint(
            [actions_package, *project.load_user_actions()], action_timeout_seconds
        )
        self.tracker_store = tracker_store = TrimmingTrackerStore(conversation_store, project.get_max_history())
        response_generator = _CityResponseGenerator({})
        self.processor = InferenceProcessor(
            model_path, tracker_store, InMemoryLockStore(), response_generator, self._action_endpoint
        )
        # The domain is known only after the processor has loaded the model.
        tracker_store.domain = self.processor.domain
        response_generator.responses = self.processor.domain.responses

    async def run_turn(self, conversation_id: str, text: str) -> list[Answer]:
        """Process `text`, save the conversation, and return the answers. The list is empty if no rule matched."""
        collector = _AnswerCollector()
        await self.processor.handle_message(UserMessage(text, collector, conversation_id))
        return collector.answers

    def close(self) -> None:
        self._action_endpoint.close()


@dataclass(frozen=True)
class _NoCopyPayload:
    """A wrapper for a message's `custom` value, which Rasa would otherwise deep-copy for a debug log."""

    content: Any

    def __deepcopy__(self, memo: Any) -> _NoCopyPayload:
        return self


class _AnswerCollector(OutputChannel):
    """Collects a turn's answers. A plain text message, such as a domain response, is converted to an `Answer`."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        payload = message.get("custom")
        if isinstance(payload, _NoCopyPayload) and isinstance(payload.content, Answer):
            self.answers.append(payload.content)
        elif message.get("text"):
            suggestions = tuple(button["title"] for button in message.get("buttons") or ())
            kind = (message.get("metadata") or {}).get("kind", "smalltalk")
            self.answers.append(Answer(kind, message["text"], suggestions=suggestions))


class _CityResponseGenerator(TemplatedNaturalLanguageGenerator):
    """Rasa's response generator, with the current city's placeholders available to every template."""

    async def generate(self, utter_action: str, tracker: Any, output_channel: str, **values: Any) -> Any:
        values = get_city_placeholders(current_guide().city) | values
        return await super().generate(utter_action, tracker, output_channel, **values)


class _InProcessActionEndpoint(EndpointConfig):
    """Replaces the action server. Actions run on a thread pool, so a slow one blocks only its own conversation."""

    def __init__(self, packages: Sequence[str | ModuleType], timeout_seconds: float) -> None:
        super().__init__()
        self._timeout_seconds = timeout_seconds
        self._action_executor = ActionExecutor()
        for package in packages:
            self._action_executor.register_package(package)
        self._thread_local = threading.local()
        self._event_loops: list[asyncio.AbstractEventLoop] = []
        self._thread_pool = ThreadPoolExecutor(
            _ACTION_THREAD_COUNT, thread_name_prefix="action", initializer=self._create_thread_event_loop
        )

    async def request(self, **request: Any) -> dict[str, Any]:
        """Run the action in `request["json"]` and return its events and responses, or an error answer if it fails."""
        action_call = request["json"]
        try:
            future = asyncio.get_running_loop().run_in_executor(self._thread_pool, self._run_action, action_call)
            result = await asyncio.wait_for(future, self._timeout_seconds)
        except ActionExecutionRejection as rejection:
            # Rasa recognises a rejection only as an HTTP 400 from the action server.
            body = json.dumps({"action_name": rejection.action_name, "error": rejection.message})
            raise ClientResponseError(400, "Rejected", body) from rejection
        except Exception:
            action_name = action_call["next_action"]
            logger.exception("%s failed, or exceeded its timeout of %g seconds.", action_name, self._timeout_seconds)
            FAILURES.labels("action").inc()
            result = {"events": [], "responses": [{"text": INTERNAL_ERROR.text, "custom": INTERNAL_ERROR}]}

        for response in result["responses"]:
            if response.get("custom"):
                response["custom"] = _NoCopyPayload(response["custom"])
        return result

    def close(self) -> None:
        self._thread_pool.shutdown(wait=False, cancel_futures=True)
        for loop in self._event_loops:
            if not loop.is_running():
                loop.close()

    def _create_thread_event_loop(self) -> None:
        self._thread_local.loop = asyncio.new_event_loop()
        self._event_loops.append(self._thread_local.loop)

    def _run_action(self, action_call: dict[str, Any]) -> dict[str, Any]:
        result = self._thread_local.loop.run_until_complete(self._action_executor.run(action_call))
        # The SDK returns a pydantic model. dict() is a shallow copy, whereas model_dump() would serialise the Answer.
        return dict(result)
