"""Score privacy screening on labelled texts."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.extraction.privacy import screen_sentence
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document


class LabelledText(BaseModel):
    text: str
    private: bool


def load_labelled_texts(path: Path) -> list[LabelledText]:
    """Read JSON Lines, or raise `PurlieuError` if a line isn't a `LabelledText`."""
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    try:
        return [LabelledText.model_validate_json(line) for line in lines if line.strip()]
    except ValidationError as error:
        raise PurlieuError(f'{path}: each line must have the form {{"text": "...", "private": true}}.') from error


def screen_texts(city: City, texts: Sequence[str]) -> list[bool]:
    """Return, for each of `texts`, whether screening hides any of its sentences."""
    extractor = OpinionExtractor(city)
    stages = (extractor.sentence_splitter, *extractor.linking_stages)
    documents = (Document(key=str(index), text=text) for index, text in enumerate(texts))
    return [
        any(any(screen_sentence(sentence)) for sentence in annotated.sentences)
        for annotated in run_stages(stages, documents)
    ]


def count_screening_errors(city: City, examples: Sequence[LabelledText]) -> list[tuple[str, int, int]]:
    """Return the label, the text count and the error count of the private texts, then of the harmless ones."""
    hidden_flags = screen_texts(city, [example.text for example in examples])
    rows = []
    for label, is_private in (("private", True), ("harmless", False)):
        flags = [flag for example, flag in zip(examples, hidden_flags, strict=True) if example.private == is_private]
        rows.append((label, len(flags), flags.count(not is_private)))
    return rows
