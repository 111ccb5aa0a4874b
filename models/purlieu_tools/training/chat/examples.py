"""Labelled messages in the form that the chat model reads."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from purlieu_models.chat.labels import InputWord


class TaggedWord(NamedTuple):
    """A word with one of `TAGS`, or None if its tag is unknown. `aspect` accompanies a stance tag."""

    word: InputWord
    tag: str | None = "none"
    aspect: str | None = None


class ChatExample(NamedTuple):
    """One message, the context that it was sent in, and its intent."""

    context: str
    intent: str
    words: list[TaggedWord]


@dataclass(frozen=True)
class ChatDataset:
    """Everything that training needs, already tokenised."""

    training: list[ChatExample]
    validation: list[ChatExample]
    names: list[list[InputWord]]
    """Place names as plain words, to stand in for names that no gazetteer has."""
    background: list[list[InputWord]]
    """Real sentences that ask for nothing."""
    aspect_phrases: dict[str, list[list[InputWord]]]
    """The lexicon's phrases for each aspect."""

    def save(self, path: Path) -> None:
        with gzip.open(path, "wt", compresslevel=3) as file:
            json.dump(vars(self), file)


def load_dataset(path: Path) -> ChatDataset:
    """Load what `ChatDataset.save` wrote."""

    def build_examples(rows: list) -> list[ChatExample]:
        return [
            ChatExample(context, intent, [TaggedWord(InputWord(*word), tag, aspect) for word, tag, aspect in words])
            for context, intent, words in rows
        ]

    def build_phrases(rows: list) -> list[list[InputWord]]:
        return [[InputWord(*word) for word in phrase] for phrase in rows]

    with gzip.open(path, "rt") as file:
        fields = json.load(file)
    return ChatDataset(
        training=build_examples(fields["training"]),
        validation=build_examples(fields["validation"]),
        names=build_phrases(fields["names"]),
        background=build_phrases(fields["background"]),
        aspect_phrases={aspect: build_phrases(phrases) for aspect, phrases in fields["aspect_phrases"].items()},
    )
