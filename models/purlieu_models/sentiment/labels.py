"""The sentiment model's input and output types, and the labels of its output axes."""

from dataclasses import dataclass
from typing import Literal

SENTIHOOD_ASPECTS = (
    "general",
    "price",
    "safety",
    "transit-location",
    "live",
    "nightlife",
    "shopping",
    "multicultural",
    "green-nature",
    "dining",
    "quiet",
    "touristy",
)
ASPECTS = (*SENTIHOOD_ASPECTS, "schools", "family", "posh", "cultured")
CLASSES = ("none", "positive", "negative")

Convention = Literal["quote", "sentihood"]
"""A labelling convention, for each of which the model has an output head. Under `quote`, the sentence alone must be
evidence for the opinion. `sentihood` follows that data set's broader labels, in which "try Balham" is positive."""
CONVENTIONS: tuple[Convention, ...] = ("quote", "sentihood")

Span = tuple[int, int]
"""Character offsets: the start, and the exclusive end."""


@dataclass(frozen=True)
class Passage:
    """A sentence, and for each place in it the character spans that mention it.

    Its scores have the shape (1 + places, aspects, classes). Row 0 is for the implicit target: the author's
    unnamed surroundings, as in "great location" or "the street is noisy".
    """

    text: str
    places: tuple[tuple[Span, ...], ...] = ()
    convention: Convention = "quote"
    is_guest_review: bool = False
    """Whether the sentence is from a review of a stay, where "Too noisy" is about the room and not the area."""


@dataclass(frozen=True)
class Finding:
    """An opinion whose probability exceeds the calibrated threshold, on the place of one row of scores."""

    aspect: str
    polarity: Literal["positive", "negative"]
    confidence: float
