"""Select the unlabelled passages on which the student model learns the teacher's probabilities."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from random import Random

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process

from purlieu_knowledge.extraction.coreference import is_guest_review
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.extraction.prefilter import apply_prefilter
from purlieu_knowledge.extraction.sentiment import convert_to_passage
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import list_source_names
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.labels import Passage
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.training.documents import load_documents_by_key
from purlieu_tools.training.labelled_corpus import (
    TEST_SENTENCES_PATH,
    load_labelled_sentences,
    load_test_document_keys,
    parse_span,
    read_label_rows,
)

MAX_DOCUMENTS_PER_SOURCE = 12_000
"""Prevents hotel reviews, the largest source, from dominating the sample."""
MIN_DUPLICATE_SIMILARITY = 85
"""The `fuzz.ratio`, out of 100, from which a sentence counts as a near-duplicate of a test sentence."""
HOST_LISTINGS_PATH = "opinions/airbnb/listings_2025-06.csv.gz"
HOST_OVERVIEW_COUNT = 7000
REJECTED_SENTENCE_FRACTION = 0.08
"""The fraction of the prefilter's rejects that is kept, so that the student also sees text with no opinion."""
# Submissions are mostly questions, and some are reserved for evaluation.
_REDDIT_SUBMISSION_PREFIX = "t3_"


def load_unlabelled_passages(workspace: Workspace, rng: Random) -> list[Passage]:
    """Sample sentences from every source, in the form that extraction gives to the model.

    Labelled sentences are excluded, and so are near-duplicates of any test or held-out sentence.
    """
    labelled_sentences = load_labelled_sentences(workspace)
    passages_by_key: dict[str, Passage] = {}
    for city_key in sorted({sentence.city for sentence in labelled_sentences}):
        for passage in _sample_city_passages(replace(workspace, city=city_key), rng):
            passages_by_key[build_comparison_key(passage.text)] = passage

    evaluation_keys = [build_comparison_key(text) for text in _iter_test_sentences(workspace)]
    for sentence in labelled_sentences:
        key = build_comparison_key(sentence.example.passage.text)
        passages_by_key.pop(key, None)
        if sentence.split == "held-out":
            evaluation_keys.append(key)
    similarities = process.cdist(
        list(passages_by_key), evaluation_keys, scorer=fuzz.ratio, score_cutoff=MIN_DUPLICATE_SIMILARITY, dtype=np.uint8
    )
    return list(compress(passages_by_key.values(), ~similarities.any(axis=1)))


def build_comparison_key(text: str) -> str:
    """Reduce `text` to its lowercase letters, for duplicate detection."""
    return "".join(filter(str.isalpha, text.lower()))


def _iter_test_sentences(workspace: Workspace) -> Iterator[str]:
    for row in read_label_rows(TEST_SENTENCES_PATH):
        if document := load_documents_by_key(workspace, row["city"], row["source"]).get(row["document"]):
            start, end = parse_span(row["span"])
            yield document.text[start:end]


def _sample_city_passages(workspace: Workspace, rng: Random) -> Iterator[Passage]:
    extractor = OpinionExtractor(City.open(workspace))
    stages = (extractor.sentence_splitter, *extractor.linking_stages, apply_prefilter)
    for annotated_document in run_stages(stages, _sample_documents(workspace, extractor.city, rng)):
        # Only guest reviews are mostly about something other than the area.
        keeps_all_sentences = not is_guest_review(annotated_document.document)
        for sentence in annotated_document.sentences:
            is_relevant = sentence.passed_prefilter or sentence.targets or keeps_all_sentences
            if is_relevant or rng.random() < REJECTED_SENTENCE_FRACTION:
                yield convert_to_passage(sentence)


def _sample_documents(workspace: Workspace, city: City, rng: Random) -> Iterator[Document]:
    test_keys = load_test_document_keys()
    for source in list_source_names(city):
        documents = [
            document
            for key, document in load_documents_by_key(workspace, city.key, source).items()
            if (city.key, source, key) not in test_keys and not key.startswith(_REDDIT_SUBMISSION_PREFIX)
        ]
        yield from rng.sample(documents, min(len(documents), MAX_DOCUMENTS_PER_SOURCE))
    if city.key == "london":
        yield from _sample_host_overviews(workspace, rng)


def _sample_host_overviews(workspace: Workspace, rng: Random) -> Iterator[Document]:
    """Sample hosts' descriptions of their neighbourhoods, which cover outer London better than the reviews do."""
    listings = pd.read_csv(fetch_dataset(workspace, HOST_LISTINGS_PATH), usecols=["neighborhood_overview"])
    for text in rng.sample(listings["neighborhood_overview"].dropna().unique().tolist(), HOST_OVERVIEW_COUNT):
        yield Document(key="", text=strip_html(text), author_role="host")
