"""Rasa custom actions, and the dialogue logic that turns a parsed message into a query."""
