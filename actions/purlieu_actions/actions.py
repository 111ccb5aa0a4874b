"""The Rasa actions that answer messages. They adapt Rasa's tracker to `turn.answer_message`."""

from abc import ABC, abstractmethod
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import ActiveLoop, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from purlieu_actions.context import current_guide
from purlieu_actions.messages import DomainResponse, send, send_response
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_actions.state import DialogueState
from purlieu_actions.turn import answer_message

Events = list[dict[str, Any]]


def get_latest_message(tracker: Tracker) -> ParsedMessage:
    message = tracker.latest_message
    entities = sorted(map(Entity.from_rasa, message.get("entities", ())), key=lambda entity: entity.start)
    return ParsedMessage(message["intent"]["name"], message.get("text") or "", tuple(entities))


class BaseQueryAction(Action, ABC):
    """Answer each of `get_messages` in order, and save the resulting dialogue state to the slots."""

    @abstractmethod
    def get_messages(self, tracker: Tracker) -> list[ParsedMessage]: ...

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> Events:
        state = initial_state = DialogueState.from_slots(tracker.slots)
        for message in self.get_messages(tracker):
            reply, state = answer_message(message, state, current_guide())
            if isinstance(reply, DomainResponse):
                send_response(dispatcher, reply)
            else:
                send(dispatcher, reply)
        events = [SlotSet(name, value) for name, value in state.diff_slots(initial_state).items()]
        if tracker.active_loop_name:
            # A question in the middle of the form ends it.
            events += [ActiveLoop(None), SlotSet("requested_slot", None)]
        return events


class AnswerAction(BaseQueryAction):
    """Answer a question, or give the fixed reply `utter_INTENT`."""

    def name(self) -> str:
        return "action_answer"

    def get_messages(self, tracker: Tracker) -> list[ParsedMessage]:
        return get_latest_message(tracker).split_requests()


class ShowShortlistAction(BaseQueryAction):
    """Search with all that the form has gathered."""

    def name(self) -> str:
        return "action_show_shortlist"

    def get_messages(self, tracker: Tracker) -> list[ParsedMessage]:
        # The form has applied the last reply. Only the parts that must be disclosed remain.
        message = get_latest_message(tracker)
        disclosed_types = ("no_data", "unknown_place", "unknown_line", "correction", "currency")
        entities = tuple(entity for entity in message.entities if entity.entity in disclosed_types)
        return [ParsedMessage("recommend", message.text, entities)]
