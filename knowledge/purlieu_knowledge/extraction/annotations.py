"""The annotated document that passes through the extraction stages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from purlieu_knowledge.values.documents import Document, Opinion
from purlieu_knowledge.values.places import Place
from purlieu_models.sentiment.labels import Span

Sense = Literal[
    "area", "feature", "station", "spot", "street", "venue", "club", "government", "event", "person", "abroad", "word"
]
"""What a name denotes in context. `feature` is a park or market named after its area, `spot` is a gazetteer place
with no profile, and `word` is a common word that is spelt like a name."""


@dataclass(frozen=True)
class Mention:
    """An occurrence of a gazetteer name, with character offsets into its sentence."""

    start: int
    end: int
    place: Place
    sense: Sense

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def refers_to_area(self) -> bool:
        return self.sense in ("area", "feature", "station")


@dataclass(slots=True)
class AnnotatedSentence:
    """A sentence and its annotations. Every span is relative to `text`."""

    start: int
    """The character offset of the sentence in its document."""
    text: str
    """The original text with Unicode spaces replaced by ASCII spaces, so its length is unchanged."""
    mentions: list[Mention] = field(default_factory=list)
    targets: dict[str, list[Span]] = field(default_factory=dict)
    """The sentiment targets: for each area, the spans of the names and pronouns that refer to it."""
    unknown_place_spans: list[Span] = field(default_factory=list)
    """Other places that the sentence may evaluate. Opinions on them are discarded."""
    subjects: list[str] = field(default_factory=list)
    """The areas that the sentence is stored under even if it has no opinion."""
    context_area: str | None = None
    """The referent of "here", "the area" and "nearby"."""
    is_guest_review: bool = False
    """Whether a remark with no subject refers to the author's accommodation, and not to `context_area`."""
    passed_prefilter: bool = False
    scores: dict[str, np.ndarray] = field(default_factory=dict)
    """For each area, probabilities of shape (aspects, classes). Empty unless `passed_prefilter`."""
    opinions: list[Opinion] = field(default_factory=list)
    quotable: bool = False

    @property
    def has_target(self) -> bool:
        """Whether there is an area, explicit or implicit, that an opinion could be assigned to."""
        return bool(self.context_area or self.targets)

    @property
    def is_about_area(self) -> bool:
        """Whether the sentence belongs in the pipeline's output."""
        return bool(self.opinions or self.subjects)


@dataclass(slots=True)
class AnnotatedDocument:
    """A document and its sentences."""

    document: Document
    sentences: list[AnnotatedSentence] = field(default_factory=list)


Stage = Callable[[list[AnnotatedDocument]], list[AnnotatedDocument]]
"""A pipeline stage: it annotates a batch of documents in place, and returns the batch."""
