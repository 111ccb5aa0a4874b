from itertools import chain

import numpy as np

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.sentiment_data import (
    COMMON_ADJECTIVES,
    RARE_ADJECTIVES,
    Instances,
    build_category_masks,
    generate_synthetic_sets,
    tokenize_text,
)
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text
from purlieu_tools.training.sentihood import load_sentihood


def build_example(text, label_codes):
    return Example(parse_masked_text(text, "sentihood"), parse_labels(label_codes))


def test_instances_target_each_place_once():
    instances = Instances.from_examples([build_example("LOCATION1 isn't safe, unlike LOCATION2", "1sa- 2sa+")])
    assert [" ".join(tokens) for tokens in instances.sentences] == [
        "target_loc is n't safe , unlike other_loc",
        "other_loc is n't safe , unlike target_loc",
    ]
    assert instances.gold.tolist() == [[0, 0, 2, 0], [0, 0, 1, 0]]


def test_build_category_masks_compares_only_scored_aspects():
    examples = [
        build_example("LOCATION1", "1ge+"),
        build_example("LOCATION1 LOCATION2", "1pr+ 2pr+ 1qu+"),
        build_example("LOCATION1 LOCATION2", "1pr+ 2pr+ 1sa+"),
    ]
    indices = {category: np.flatnonzero(mask).tolist() for category, mask in build_category_masks(examples).items()}
    assert indices == {"one place": [0], "two places": [1, 2, 3, 4], "two that agree": [1, 2], "two that don't": [3, 4]}


def test_generate_synthetic_sets_labels_negated_negative_adjective_as_positive():
    examples = generate_synthetic_sets()["negation"]
    labels = {example.labels for example in examples if example.passage.text.endswith(COMMON_ADJECTIVES["negative"])}
    assert labels == {parse_labels("1ge+")}


def test_rare_adjectives_are_absent_from_sentihood_training_set(tmp_path, mirror):
    examples = load_sentihood(Workspace(tmp_path, mirror=mirror), "train")
    vocabulary = {token for example in examples for token in tokenize_text(example.passage.text)}
    assert vocabulary.isdisjoint(chain.from_iterable(RARE_ADJECTIVES.values()))
    assert vocabulary.issuperset(chain.from_iterable(COMMON_ADJECTIVES.values()))
