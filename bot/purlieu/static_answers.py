"""Answers that are returned without Rasa: for rejected messages and for failures."""

from purlieu_knowledge.values.answers import Answer

MAX_MESSAGE_LENGTH = 10_000
_DEFAULT_SUGGESTIONS = ("Help me choose", "Best areas for safety")

EMPTY_MESSAGE = Answer(
    "clarify", "Ask me about an area, or tell me what you're looking for.", suggestions=_DEFAULT_SUGGESTIONS
)
MESSAGE_TOO_LONG = Answer(
    "clarify",
    f"That's more than I can read at once. Could you say it in under {MAX_MESSAGE_LENGTH:,} characters?",
    suggestions=_DEFAULT_SUGGESTIONS[:1],
)
INVALID_SNAPSHOT = Answer(
    "clarify", "I can't reopen that search. What are you looking for?", suggestions=_DEFAULT_SUGGESTIONS[:1]
)
RATE_LIMITED = Answer("decline", "That's a lot of messages at once. Please wait a moment, then send that again.")
CAPACITY_EXCEEDED = Answer(
    "decline", "I'm talking to as many people as I can just now. Please try again in a few minutes."
)
INTERNAL_ERROR = Answer(
    "decline", "Sorry, something went wrong on my side and I couldn't answer that. Please try again."
)
