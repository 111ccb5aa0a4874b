"""The form behind "help me choose". It asks only for what the search lacks and the city can apply."""

from dataclasses import replace
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from purlieu_actions.actions import Events, get_latest_message
from purlieu_actions.context import current_guide
from purlieu_actions.interpretation import derive_operations
from purlieu_actions.operations import UNNAMED_DESTINATION
from purlieu_actions.parsed_message import ParsedMessage
from purlieu_actions.policy import update_search
from purlieu_actions.state import DialogueState
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.queries import Query

_CONTEXT_BY_SLOT = {"budget": "ask_budget", "destination": "ask_commute", "aspects": "ask_wishes"}
_REPLY_INTENTS = ("recommend", "deny", "affirm", "help_me_choose")


class ValidateSearchForm(Action):
    """Apply a reply to the search, and choose the next question.

    Setting no slot makes Rasa reject the form, so that the rule for the message's own intent runs.
    """

    def name(self) -> str:
        return "validate_search_form"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> Events:
        message, requested_slot = get_latest_message(tracker), tracker.get_slot("requested_slot")
        if requested_slot == "destination" and message.intent in ("recommend", "overview"):
            message = _read_subjects_as_destinations(message)
        if message.intent not in _REPLY_INTENTS:
            return []

        initial_state = DialogueState.from_slots(tracker.slots)
        operations = tuple(derive_operations(message, initial_state.search))
        state = update_search(initial_state, operations)
        answered_slots = _get_answered_slots(state.search)
        skipped_slots = set(tracker.get_slot("skipped_slots") or ()) if requested_slot else set()
        if requested_slot and not operations and message.intent != "help_me_choose":
            skipped_slots.add(requested_slot)
        open_slots = [slot for slot in _get_usable_slots(current_guide().city) if slot not in answered_slots]
        # Someone who answers more than they were asked is ready for a shortlist.
        is_ready = requested_slot and len(answered_slots - _get_answered_slots(initial_state.search)) > 1
        next_slot = None if is_ready else next((slot for slot in open_slots if slot not in skipped_slots), None)

        state = replace(state, context=_CONTEXT_BY_SLOT.get(next_slot or "", "recommend"))
        slots = state.diff_slots(initial_state) | {"skipped_slots": sorted(skipped_slots), "requested_slot": next_slot}
        return [SlotSet(name, value) for name, value in slots.items()]


def _read_subjects_as_destinations(message: ParsedMessage) -> ParsedMessage:
    """A bare name answers "where do you travel to?"."""
    for place in message.get_places(None):
        message = replace(message.replace_entity(place, replace(place, role="work")), intent="recommend")
    return message


def _get_answered_slots(search: Query) -> set[str]:
    constraints = search.constraints
    is_answered = {
        "budget": constraints.rent_pcm or constraints.price,
        "destination": constraints.near
        or constraints.regions
        or any(commute.destination != UNNAMED_DESTINATION for commute in constraints.commute),
        "aspects": search.aspects or search.features or search.community or constraints.avoid,
    }
    return {slot for slot, value in is_answered.items() if value}


def _get_usable_slots(city: City) -> list[str]:
    has_costs = any(indicator_id.startswith(("rent_", "price_")) for indicator_id in city.indicators)
    is_usable = {"budget": has_costs, "destination": bool(city.line_names), "aspects": True}
    return [slot for slot, value in is_usable.items() if value]
