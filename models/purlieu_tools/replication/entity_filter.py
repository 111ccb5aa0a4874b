"""Score a CRF named-entity tagger as a filter for posts without entities (Vu et al. 2012, section 3.3.3)."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sklearn_crfsuite import CRF

from purlieu_knowledge.extraction.normalization import normalize_text
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.reporting import print_table

type TaggedPost = list[tuple[str, str]]
"""Each token and its BIO tag."""

# The training files and the test file of each dataset.
_DATASET_FILES = {
    "W-NUT 2017": (["wnut17/wnut17train.conll"], "wnut17/emerging.test.annotated"),
    "Broad Twitter Corpus": (
        ["broad_twitter_corpus/e.conll", "broad_twitter_corpus/h.conll"],
        "broad_twitter_corpus/f.conll",
    ),
}
_PUBLISHED_F1 = 83.6
_CONTEXT_OFFSETS = range(-2, 3)
_ORTHOGRAPHIC_PATTERNS = {
    "capitalised": re.compile(r"[A-Z][a-z].*"),
    "upper case": re.compile(r"[A-Z]+"),
    "alphanumeric": re.compile(r"(?=.*\d)(?=.*[A-Za-z])\w+"),
    "slashed": re.compile(r".*/.*"),
    "number": re.compile(r"\d[\d,.]*"),
    "date": re.compile(r"\d+[/-]\d+(?:[/-]\d+)?"),
    "address": re.compile(r".*@.+"),
    "punctuation": re.compile(r"\W+"),
}


class Entity(NamedTuple):
    """A typed span of tokens. Both token indices are inclusive."""

    post_index: int
    first_token: int
    last_token: int
    entity_type: str


def read_conll_posts(path: Path) -> list[TaggedPost]:
    """Read tab-separated tokens and tags, in which any line without a tag separates two posts."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").split("\n"))
    groups = groupby(rows, lambda row: len(row) == 2 and bool(row[1].strip()))
    return [[(token, tag.strip()) for token, tag in group] for is_post, group in groups if is_post]


def extract_token_features(post: TaggedPost, normalize: Callable[[str], str]) -> list[list[str]]:
    """Return, for each token, the paper's orthographic classes and the normalised words at `_CONTEXT_OFFSETS`."""
    # Normalisation reduces a URL to an empty string.
    words = ["ACCOUNT" if token.startswith("@") else normalize(token).lower() or "LINK" for token, _ in post]
    return [
        [name for name, pattern in _ORTHOGRAPHIC_PATTERNS.items() if pattern.fullmatch(token)]
        + [f"{offset}:{words[index + offset]}" for offset in _CONTEXT_OFFSETS if 0 <= index + offset < len(words)]
        for index, (token, _) in enumerate(post)
    ]


def decode_entities(tag_sequences: Iterable[Iterable[str]]) -> set[Entity]:
    """Decode each post's BIO tags. An I tag that continues no entity of its type starts a new one."""
    entities: list[Entity] = []
    for post_index, tags in enumerate(tag_sequences):
        previous_type = None
        for token_index, tag in enumerate(tags):
            entity_type = None if tag == "O" else tag[2:]
            if tag.startswith("I") and entity_type == previous_type:
                entities[-1] = entities[-1]._replace(last_token=token_index)
            elif entity_type is not None:
                entities.append(Entity(post_index, token_index, token_index, entity_type))
            previous_type = entity_type
    return set(entities)


def print_entity_filter_table(workspace: Workspace) -> None:
    """Train and score the CRF on each dataset, with and without normalisation."""
    rows = []
    for dataset_name, (train_files, test_file) in _DATASET_FILES.items():
        train_posts = [
            post
            for filename in train_files
            for post in read_conll_posts(fetch_dataset(workspace, f"papers/{filename}"))
        ]
        test_posts = read_conll_posts(fetch_dataset(workspace, f"papers/{test_file}"))
        expected = decode_entities(_get_tag_sequences(test_posts))
        for variant, normalize in (("as written", str), ("normalised", normalize_text)):
            crf = CRF(c1=0.05, c2=0.05, max_iterations=60)
            crf.fit([extract_token_features(post, normalize) for post in train_posts], _get_tag_sequences(train_posts))
            predicted = decode_entities(crf.predict([extract_token_features(post, normalize) for post in test_posts]))
            entity_f1 = _compute_f1_percent(expected, predicted)
            place_f1 = _compute_f1_percent(_select_locations(expected), _select_locations(predicted))
            post_f1 = _compute_f1_percent(_get_post_indices(expected), _get_post_indices(predicted))
            rows.append([dataset_name, variant, entity_f1, place_f1, post_f1, _PUBLISHED_F1])
    print_table(
        "The CRF entity filter. The paper's figure is from other data: tweets about four companies.",
        ("test set", "words", "entity F1", "place F1", "F1 of posts kept", "paper entity F1"),
        rows,
        decimals=1,
    )


def _get_tag_sequences(posts: list[TaggedPost]) -> list[list[str]]:
    return [[tag for _, tag in post] for post in posts]


def _select_locations(entities: set[Entity]) -> set[Entity]:
    return {entity for entity in entities if entity.entity_type.lower().startswith("loc")}


def _get_post_indices(entities: set[Entity]) -> set[int]:
    return {entity.post_index for entity in entities}


def _compute_f1_percent[T](expected: set[T], predicted: set[T]) -> float:
    return 200 * len(expected & predicted) / (len(expected) + len(predicted))
