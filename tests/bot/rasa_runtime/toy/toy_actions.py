"""The toy project's actions: one that reports the slots, one that raises and one that blocks."""

import threading

from rasa_sdk import Action

from purlieu_actions.messages import send
from purlieu_knowledge.values.answers import Answer, Section

block_started = threading.Event()
block_released = threading.Event()


class RecallAction(Action):
    def name(self):
        return "toy_recall"

    def run(self, dispatcher, tracker, domain):
        slot_values = [tracker.get_slot(name) for name in ("noted", "first", "second", "third")]
        headline = " | ".join(filter(None, slot_values)) or "Nothing."
        send(dispatcher, Answer("overview", headline, sections=(Section("padding " * 500),)))


class FailingAction(Action):
    def name(self):
        return "toy_fail"

    def run(self, dispatcher, tracker, domain):
        raise KeyError(tracker.latest_message["text"])


class BlockingAction(Action):
    """Blocks its thread until the test sets `block_released`."""

    def name(self):
        return "toy_block"

    def run(self, dispatcher, tracker, domain):
        block_started.set()
        block_released.wait(30)
        dispatcher.utter_message(text="Done.")
