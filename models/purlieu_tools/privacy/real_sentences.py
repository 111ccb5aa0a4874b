"""Turn a built store's sentences into training templates, with the names that a teacher model finds in them."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from sqlalchemy import select

from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.store.schema import documents, sentences
from purlieu_knowledge.store.store import Store

TEACHER_MODEL_ID = "dslim/bert-base-NER"
HELD_OUT_MODULUS = 5
"""A document whose id is a multiple of this is never trained on."""

# Airbnb's guests often name their hosts. The other sources seldom name anyone, and the teacher takes their landmarks
# and shops for people, so their sentences are all used as harmless.
_GUEST_SOURCE = "airbnb-guests"
_HARMLESS_SOURCES = ("opinrank", "airbnb-hosts", "reddit-comments")
_TEACHER_SAMPLE_SIZE = 600
_HARMLESS_SAMPLE_SIZE = 1200
_MAX_CHARS = 130
_MAX_RARE_WORD_COUNT = 60
_CAPITALIZED_WORD = re.compile(r"\b[A-Z][a-z]{2,}")
_TEMPLATE_SYNTAX = re.compile(r"[][{}<>|\n]")


def build_real_templates(store: Store, rng: Random) -> list[str]:
    """Sample harmless sentences, and guests' sentences in which `{given}` replaces each person's name."""
    query = select(documents.c.source, sentences.c.text).join_from(sentences, documents)
    rows = store.fetch_rows(query.where(documents.c.id % HELD_OUT_MODULUS != 0)).all()
    word_counts = Counter(word for row in rows for word in _CAPITALIZED_WORD.findall(row.text))
    rare_words = {word for word, count in word_counts.items() if count <= _MAX_RARE_WORD_COUNT}
    rare_words -= {word.title() for word in load_lexicon("ordinary")}

    def sample_texts(sources: Sequence[str], count: int, has_rare_word: bool) -> list[str]:
        texts = {row.text for row in rows if row.source in sources and len(row.text) <= _MAX_CHARS}
        matching_texts = [
            text
            for text in sorted(texts)
            if not _TEMPLATE_SYNTAX.search(text)
            and rare_words.isdisjoint(_CAPITALIZED_WORD.findall(text)) != has_rare_word
        ]
        return rng.sample(matching_texts, min(count, len(matching_texts)))

    return [
        *_replace_names(sample_texts([_GUEST_SOURCE], _TEACHER_SAMPLE_SIZE, has_rare_word=True)),
        *sample_texts(_HARMLESS_SOURCES, _HARMLESS_SAMPLE_SIZE, has_rare_word=True),
        *sample_texts(_HARMLESS_SOURCES, _HARMLESS_SAMPLE_SIZE, has_rare_word=False),
    ]


def _replace_names(texts: Sequence[str]) -> list[str]:
    from transformers import pipeline

    teacher = pipeline("token-classification", TEACHER_MODEL_ID, aggregation_strategy="first", device="cpu")
    # Texts of similar length need less padding.
    texts = sorted(texts, key=len)
    templates = []
    for text, entities in zip(texts, teacher(texts, batch_size=16), strict=True):
        template = text
        for entity in reversed(entities):
            if entity["entity_group"] == "PER":
                template = f"{template[: entity['start']]}{{given}}{template[entity['end'] :]}"
        templates.append(template)
    return templates
