import json

import pytest
from rapidfuzz import fuzz, process

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.training.documents import load_documents_by_key
from purlieu_tools.training.examples import load_synthetic_examples
from purlieu_tools.training.labelled_corpus import (
    LABELS_PATH,
    load_labelled_sentences,
    load_test_document_keys,
    read_label_rows,
)
from purlieu_tools.training.unlabelled_corpus import build_comparison_key


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, mirror):
    return Workspace(tmp_path_factory.mktemp("home"), mirror=mirror)


@pytest.fixture(scope="module")
def sentences(workspace):
    return load_labelled_sentences(workspace)


@pytest.fixture(scope="module")
def evaluation_keys(mirror):
    lines = (mirror / "labelled/dev.jsonl").read_text("utf-8").split("\n")
    return [build_comparison_key(json.loads(line)["text"]) for line in lines if line]


def test_load_labelled_sentences_resolves_every_row(sentences):
    assert len(sentences) == len(read_label_rows(LABELS_PATH))


def test_labelled_corpus_has_no_near_duplicate_of_evaluation_sentence(sentences, evaluation_keys):
    examples = [*load_synthetic_examples(), *(sentence.example for sentence in sentences)]
    training_keys = [build_comparison_key(example.passage.text) for example in examples]
    assert not process.cdist(training_keys, evaluation_keys, scorer=fuzz.ratio, score_cutoff=90).any()


def test_load_test_document_keys_excludes_labelled_documents(sentences):
    labelled_documents = {(sentence.city, sentence.source, sentence.document.key) for sentence in sentences}
    assert load_test_document_keys().isdisjoint(labelled_documents)


def test_load_test_document_keys_covers_every_evaluation_sentence(workspace, evaluation_keys):
    documents = [load_documents_by_key(workspace, city, source)[key] for city, source, key in load_test_document_keys()]
    text = "|".join(build_comparison_key(document.text) for document in documents)
    assert all(key[:60] in text or key[-60:] in text for key in evaluation_keys)
