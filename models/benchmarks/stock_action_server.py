"""The rasa-sdk action server that stock Rasa calls in `purlieu lab bench chat --stock`. Its argument is the port.

Stock Rasa runs on Python 3.10 and cannot import Purlieu's entity extractor, so entities are extracted here.
This script is outside `purlieu_tools` because it imports the bot and rasa-sdk, which that package must not.
"""

import sys
from typing import Any

from rasa_sdk.endpoint import create_app
from rasa_sdk.executor import ActionExecutor

from purlieu.nlu.parser import parse_message
from purlieu_actions.context import current_guide
from purlieu_knowledge.values.answers import Answer
from purlieu_tools.benchmarks.processes import LOOPBACK


class BaselineActionExecutor(ActionExecutor):
    """Extracts the latest message's entities before each action, and serialises the action's Answers after it."""

    async def run(self, action_call: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        message = action_call["tracker"]["latest_message"]
        context = action_call["tracker"].get("slots", {}).get("context") or "none"
        entities = parse_message(message.get("text") or "", context, current_guide()).entities
        message["entities"] = [entity.to_rasa() for entity in entities]
        result = await super().run(action_call, *args, **kwargs)
        for response in result.responses if result else []:
            if isinstance(response.get("custom"), Answer):
                response.update(_serialize_answer(response["custom"]))
        return result


def _serialize_answer(answer: Answer) -> dict[str, Any]:
    """Return the fields that make stock Rasa's REST channel send the same JSON as Purlieu's."""
    payload = answer.to_dict()
    buttons = [{"title": suggestion, "payload": suggestion} for suggestion in answer.suggestions]
    return {"text": payload["text"], "buttons": buttons, "custom": payload}


if __name__ == "__main__":
    executor = BaselineActionExecutor()
    executor.register_package("purlieu_actions")
    # Sanic's worker manager would add processes, and their memory, to stock Rasa's total.
    create_app(executor, cors_origins=None).run(LOOPBACK, int(sys.argv[1]), single_process=True)
