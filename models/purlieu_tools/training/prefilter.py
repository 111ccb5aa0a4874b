"""Train the prefilter on labelled sentences, and on sentences pseudo-labelled by the sentiment model."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from purlieu_knowledge.extraction.annotations import AnnotatedSentence
from purlieu_knowledge.extraction.pipeline import OpinionExtractor, run_stages
from purlieu_knowledge.extraction.prefilter import is_assertion, is_foreign_language, tokenize_for_prefilter
from purlieu_knowledge.extraction.sentiment import score_areas
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace
from purlieu_models.logistic import fit_logistic_regression
from purlieu_models.prefilter import PLACE_TOKEN, PREFILTER_WEIGHTS_PATH, PrefilterModel, extract_ngrams
from purlieu_models.sentiment.model import sentiment_model
from purlieu_tools.reporting import print_table
from purlieu_tools.training.common_words import find_common_words, save_common_words
from purlieu_tools.training.documents import iter_sources
from purlieu_tools.training.examples import Example, load_synthetic_examples
from purlieu_tools.training.labelled_corpus import load_labelled_sentences, load_test_document_keys
from purlieu_tools.training.sentihood import load_sentihood

SAMPLED_DOCUMENT_FRACTION = 0.05
MIN_SAMPLED_DOCUMENTS = 1000
HELD_OUT_INTERVAL = 5
LABELLED_SAMPLE_WEIGHT = 3
# Most hotel reviews only praise the location, so a false negative on any other aspect costs more.
MAJORITY_ASPECT = "transit-location"
MINORITY_ASPECT_WEIGHT = 2
TARGET_RECALL = 0.95
L2_PENALTY = 0.2


@dataclass(frozen=True)
class PrefilterSample:
    """A sentence's prefilter tokens, and the aspect of each opinion in it."""

    tokens: list[str]
    aspects: tuple[str, ...]
    is_held_out: bool = False

    @classmethod
    def from_example(cls, example: Example, is_held_out: bool = False) -> PrefilterSample:
        targets = {str(row): list(spans) for row, spans in enumerate(example.passage.places)}
        tokens = tokenize_for_prefilter(AnnotatedSentence(0, example.passage.text, targets=targets))
        return cls(tokens, tuple(label.aspect for label in example.labels), is_held_out)

    @property
    def weight(self) -> int:
        return MINORITY_ASPECT_WEIGHT if set(self.aspects) - {MAJORITY_ASPECT} else 1


type DocumentSamples = list[PrefilterSample]
"""The samples of one document, which are either all held out or all used for training."""


def train_prefilter(workspace: Workspace) -> None:
    """Overwrite the bundled common-word lexicon and prefilter weights, and print the held-out results."""
    test_keys = load_test_document_keys()
    sources = [
        (city, source, [document for document in documents if (city.key, source, document.key) not in test_keys])
        for city, source, documents in iter_sources(workspace)
    ]
    # The extraction stages below read this lexicon, so it is written first.
    save_common_words(find_common_words(document.text for _, _, documents in sources for document in documents))

    samples_by_source = {
        f"{city.key} {source}": list(pseudo_label_documents(city, documents)) for city, source, documents in sources
    }
    pseudo_labelled = [sample for document in chain.from_iterable(samples_by_source.values()) for sample in document]
    labelled = load_labelled_samples(workspace)
    model = fit_prefilter(labelled, pseudo_labelled)
    model.save(PREFILTER_WEIGHTS_PATH)
    print_prefilter_table(model, {"model-labelled sentences": [[sample] for sample in labelled], **samples_by_source})


def load_labelled_samples(workspace: Workspace) -> list[PrefilterSample]:
    """Load the real and synthetic sentences, and the SentiHood training sentences that have an opinion."""
    samples = [
        PrefilterSample.from_example(sentence.example, is_held_out=sentence.split == "held-out")
        for sentence in load_labelled_sentences(workspace)
        if sentence.is_usable
    ]
    sentihood_examples = [example for example in load_sentihood(workspace, "train") if example.labels]
    samples += map(PrefilterSample.from_example, [*load_synthetic_examples(), *sentihood_examples])
    return samples


def pseudo_label_documents(city: City, documents: list[Document]) -> Iterator[DocumentSamples]:
    """Label a random sample of `documents` with the sentiment model, bypassing the prefilter model."""
    extractor = OpinionExtractor(city)
    model = sentiment_model()
    sample_size = min(len(documents), max(MIN_SAMPLED_DOCUMENTS, round(SAMPLED_DOCUMENT_FRACTION * len(documents))))
    stages = (extractor.sentence_splitter, *extractor.linking_stages)
    for index, document in enumerate(run_stages(stages, Random(0).sample(documents, sample_size))):
        sentences = [sentence for sentence in document.sentences if _is_candidate(sentence)]
        is_held_out = index % HELD_OUT_INTERVAL == 0
        samples = []
        for sentence, scores_by_area in zip(sentences, score_areas(sentences), strict=True):
            aspects = tuple(finding.aspect for scores in scores_by_area.values() for finding in model.findings(scores))
            samples.append(PrefilterSample(tokenize_for_prefilter(sentence), aspects, is_held_out))
        yield samples


def fit_prefilter(labelled: list[PrefilterSample], pseudo_labelled: list[PrefilterSample]) -> PrefilterModel:
    """Fit a logistic regression, with a threshold that gives `TARGET_RECALL` on the held-out pseudo-labels."""
    weighted_samples = [(sample, LABELLED_SAMPLE_WEIGHT * sample.weight) for sample in labelled]
    weighted_samples += [(sample, sample.weight) for sample in pseudo_labelled]
    samples, sample_weights = zip(
        *((sample, weight) for sample, weight in weighted_samples if not sample.is_held_out), strict=True
    )
    vectorizer = TfidfVectorizer(analyzer=extract_ngrams, use_idf=False, min_df=3)
    vectors = vectorizer.fit_transform([sample.tokens for sample in samples])
    labels = [bool(sample.aspects) for sample in samples]
    classifier = fit_logistic_regression(vectors, labels, L2_PENALTY, sample_weight=sample_weights)

    features = vectorizer.get_feature_names_out().tolist()
    coefficients = classifier.coef_[0].round(1).tolist()
    weights = {feature: weight for feature, weight in zip(features, coefficients, strict=True) if weight}
    model = PrefilterModel(weights, threshold=0)
    # Recall is over opinions, so a sentence is scored once for each. One that names a place always passes.
    opinion_scores = [
        model.score_sentence(sample.tokens)
        for sample in pseudo_labelled
        if sample.is_held_out and PLACE_TOKEN not in sample.tokens
        for _ in sample.aspects
    ]
    return PrefilterModel(weights, threshold=round(float(np.quantile(opinion_scores, 1 - TARGET_RECALL)), 2))


def print_prefilter_table(model: PrefilterModel, datasets: dict[str, list[DocumentSamples]]) -> None:
    """Print the pass rate of sentences and the recall of votes, on each dataset's held-out documents."""
    rows = []
    for name, documents in datasets.items():
        held_out = [document for document in documents if document and document[0].is_held_out]
        filtered = [
            list(compress(document, model.select_sentences([sample.tokens for sample in document])))
            for document in held_out
        ]
        sentence_count = sum(map(len, held_out))
        pass_percent = 100 * sum(map(len, filtered)) / max(sentence_count, 1)
        recall_percent = 100 * _count_votes(filtered) / max(_count_votes(held_out), 1)
        rows.append([name, sentence_count, pass_percent, recall_percent])
    print_table("Prefilter", ("held-out text", "sentences", "% that pass", "% of votes kept"), rows, decimals=1)


def _is_candidate(sentence: AnnotatedSentence) -> bool:
    """Return whether `sentence` has a target area and passes the prefilter's rule-based checks."""
    if not (sentence.context_area or sentence.targets):
        return False
    return is_assertion(sentence.text) and not is_foreign_language(tokenize_for_prefilter(sentence))


def _count_votes(documents: list[DocumentSamples]) -> int:
    """Count the distinct (document, aspect) pairs that have an opinion."""
    return sum(len({aspect for sample in document for aspect in sample.aspects}) for document in documents)
