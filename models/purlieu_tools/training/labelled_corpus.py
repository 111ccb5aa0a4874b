"""Load the model-labelled real sentences.

The files in labels/ hold only offsets and labels. The text is read from the source documents.
"""

import csv
import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

from purlieu_knowledge.extraction.coreference import is_guest_review
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.labels import Passage, Span
from purlieu_tools.training.documents import load_documents_by_key
from purlieu_tools.training.examples import Example, parse_labels

logger = logging.getLogger(__name__)

LABELS_PATH = Path(__file__).with_name("labels") / "labels.tsv"
TEST_SENTENCES_PATH = LABELS_PATH.with_name("kept-out.tsv")
"""The positions of the sentences that extraction is scored on. Their documents are excluded from training."""

_UNDECIDABLE_CODE = "?"
_ABUSIVE_CODE = "!"


@dataclass(frozen=True)
class LabelledSentence:
    """A real sentence, whose places are the targets of its opinions and any other areas that it names."""

    city: str
    source: str
    document: Document
    start: int
    """The sentence's character offset in `document`."""
    example: Example
    """Has no labels if the sentence is undecidable or abusive."""
    is_undecidable: bool
    is_abusive: bool
    split: str
    """`first`: a stratified sample. `held-out`: a tenth of that sample, used for validation.
    `second`: the sentences on which a model trained on `first` had the lowest confidence."""

    @property
    def is_usable(self) -> bool:
        """Whether the sentence's labels can be trained or scored on."""
        return not (self.is_undecidable or self.is_abusive)


def load_labelled_sentences(workspace: Workspace) -> list[LabelledSentence]:
    """Load the labelled sentences, skipping with a warning those whose source text no longer matches its digest."""
    rows = read_label_rows(LABELS_PATH)
    sentences = []
    for row in rows:
        document = load_documents_by_key(workspace, row["city"], row["source"]).get(row["document"])
        start, end = parse_span(row["span"])
        if document is None or compute_digest(document.text[start:end]) != row["digest"]:
            continue
        places = tuple(tuple(map(parse_span, place.split(","))) for place in row["places"].split())
        passage = Passage(document.text[start:end], places, is_guest_review=is_guest_review(document))
        is_undecidable = row["labels"] == _UNDECIDABLE_CODE
        is_abusive = row["labels"] == _ABUSIVE_CODE
        labels = frozenset() if is_undecidable or is_abusive else parse_labels(row["labels"])
        sentences.append(
            LabelledSentence(
                city=row["city"],
                source=row["source"],
                document=document,
                start=start,
                example=Example(passage, labels),
                is_undecidable=is_undecidable,
                is_abusive=is_abusive,
                split=row["split"],
            )
        )
    if skipped_count := len(rows) - len(sentences):
        logger.warning("Skipped %d of %d labelled sentences whose source text has changed.", skipped_count, len(rows))
    return sentences


def load_real_examples(workspace: Workspace, *splits: str) -> list[Example]:
    """Load the usable examples whose `LabelledSentence.split` is in `splits`."""
    sentences = load_labelled_sentences(workspace)
    return [sentence.example for sentence in sentences if sentence.split in splits and sentence.is_usable]


def load_test_document_keys() -> set[tuple[str, str, str]]:
    """Return the (city, source, document key) of each document that must not be trained on."""
    return {(row["city"], row["source"], row["document"]) for row in read_label_rows(TEST_SENTENCES_PATH)}


def read_label_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def compute_digest(text: str) -> str:
    """Return the value of the `digest` column for the sentence `text`."""
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def parse_span(span_text: str) -> Span:
    """Parse character offsets such as "12-17"."""
    start, end = span_text.split("-")
    return int(start), int(end)
