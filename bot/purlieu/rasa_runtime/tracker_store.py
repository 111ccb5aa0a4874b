"""A tracker store that keeps only the events that the next turn needs.

Rasa replays all of a conversation's events several times per turn, so with its own stores latency grows with the
conversation's length.
"""

from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted, ActiveLoop, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.utils.common import all_subclasses

from purlieu.conversation_store import ConversationStore


class TrimmingTrackerStore(TrackerStore):
    """Stores the last `max_turns` turns, preceded by a snapshot of the slots and the active form."""

    def __init__(self, conversation_store: ConversationStore, max_turns: int) -> None:
        super().__init__(domain=None)
        self._conversation_store = conversation_store
        self._max_turns = max_turns
        # Rasa's deserialiser searches the class hierarchy for each event, which takes 10% of a turn.
        self._deserializer_by_type = {
            event_class.type_name: event_class._from_parameters for event_class in reversed(all_subclasses(Event))
        }

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        """Return the stored tracker, or reserve capacity for a new conversation and return None.

        Raises:
            CapacityExceededError: If the conversation is new and the store is full.
        """
        tracker = await self._load_tracker(sender_id)
        if tracker is None:
            self._conversation_store.reserve_capacity()
        return tracker

    async def load_slots(self, sender_id: str) -> dict[str, Any]:
        """Return the conversation's slot values, or an empty dict if it doesn't exist."""
        tracker = await self._load_tracker(sender_id)
        return {} if tracker is None else tracker.current_slot_values()

    async def reset_slots(self, sender_id: str, slots: dict[str, Any]) -> None:
        """Replace the conversation with one that has only `slots`. Raises as `retrieve` does."""
        await self.retrieve(sender_id)
        events = [*(SlotSet(name, value) for name, value in slots.items()), ActionExecuted(ACTION_LISTEN_NAME)]
        await self.save(DialogueStateTracker.from_events(sender_id, events, self.domain.slots))

    async def _load_tracker(self, sender_id: str) -> DialogueStateTracker | None:
        store = self._conversation_store
        serialized_events = await store.run_blocking(store.load, sender_id)
        if serialized_events is None:
            return None

        tracker = self.init_tracker(sender_id)
        for fields in serialized_events:
            event = self._deserializer_by_type[fields["event"]](fields)
            # Rasa would log an error on every turn for a slot that has since been removed from the domain.
            if not isinstance(event, SlotSet) or event.key in tracker.slots:
                tracker.update(event)
        return tracker

    async def create_tracker(self, sender_id: str, append_action_listen: bool = True) -> DialogueStateTracker:
        """Create a tracker without saving it. It is saved at the end of its first turn."""
        events = [ActionExecuted(ACTION_LISTEN_NAME)] if append_action_listen else []
        return DialogueStateTracker.from_events(sender_id, events, self.domain.slots)

    async def save(self, tracker: DialogueStateTracker) -> None:
        # No policy uses the bot's messages, and they would retain quotes after `purlieu forget`.
        events = [event for event in tracker.events if not isinstance(event, BotUttered)]
        serialized_events = [_serialize_event(event) for event in self._trim_events(events)]
        store = self._conversation_store
        await store.run_blocking(store.save, tracker.sender_id, serialized_events)

    def _trim_events(self, events: list[Event]) -> list[Event]:
        """Replace the events before the last `max_turns` turns with events that restore the same state."""
        turn_start_indexes = [index for index, event in enumerate(events) if isinstance(event, UserUttered)]
        if len(turn_start_indexes) <= self._max_turns:
            return events

        cutoff_index = turn_start_indexes[-self._max_turns]
        snapshot = DialogueStateTracker.from_events("", events[:cutoff_index], self.domain.slots)
        slot_events = [
            SlotSet(name, slot.value) for name, slot in snapshot.slots.items() if slot.value != slot.initial_value
        ]
        form_events = [ActiveLoop(snapshot.active_loop_name)] if snapshot.active_loop_name else []
        return [*slot_events, *form_events, ActionExecuted(ACTION_LISTEN_NAME), *events[cutoff_index:]]


def _serialize_event(event: Event) -> dict[str, Any]:
    """Serialise `event` without its metadata or intent ranking."""
    fields = event.as_dict()
    fields.pop("metadata", None)
    if isinstance(event, UserUttered):
        fields["parse_data"] = {"intent": event.intent, "entities": event.entities}
    return fields
