from itertools import product
from random import Random

import numpy as np
import pytest
import torch
from scipy.special import softmax
from tokenizers import Tokenizer

from purlieu_models.sentiment.model import BUNDLED_MODEL_DIRECTORY, TOKENIZER_FILENAME, SentimentModel
from purlieu_tools.training.examples import (
    Example,
    TrainingExample,
    load_synthetic_examples,
    parse_labels,
    parse_masked_text,
)
from purlieu_tools.training.fine_tuning import fine_tune_model
from purlieu_tools.training.network import SentimentNetwork
from purlieu_tools.training.sentiment_export import export_network, restore_network
from purlieu_tools.training.trainer import predict_probabilities, train_network

LABEL_CODES = {"cheap": "pr+", "dear": "pr-", "safe": "sa+", "rough": "sa-"}
EXAMPLES = [
    Example(
        parse_masked_text(f"LOCATION1 is {first} but LOCATION2 is {second}"),
        parse_labels(f"1{LABEL_CODES[first]} 2{LABEL_CODES[second]}"),
    )
    for first, second in product(LABEL_CODES, repeat=2)
]
PASSAGES = [example.passage for example in EXAMPLES]


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(str(BUNDLED_MODEL_DIRECTORY / TOKENIZER_FILENAME))
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = {"model_type": "bert", "vocab_size": tokenizer.get_vocab_size(), **sizes}
    network = SentimentNetwork.from_config(config, tokenizer)
    train_network(network, [[TrainingExample.from_example(example) for example in EXAMPLES]] * 500, learning_rate=1e-2)
    return network


@pytest.fixture(scope="module")
def model_directory(network, tmp_path_factory):
    directory = tmp_path_factory.mktemp("model")
    export_network(network, PASSAGES, directory)
    return directory


def test_train_network_learns_separate_opinion_for_each_place(model_directory):
    for example, scores in zip(EXAMPLES, SentimentModel(model_directory).score(PASSAGES), strict=True):
        assert np.array_equal(scores.argmax(2), example.to_class_matrix())


def test_export_network_matches_torch(network, model_directory):
    expected = np.array(predict_probabilities(network, PASSAGES))[:, :, 0]
    np.testing.assert_allclose(SentimentModel(model_directory).score(PASSAGES), expected, atol=0.03)


def test_checkpoint_round_trip_preserves_predictions(network, tmp_path):
    network.save(tmp_path / "network.pt")
    loaded = SentimentNetwork.load(tmp_path / "network.pt")
    assert np.array_equal(predict_probabilities(loaded, PASSAGES), predict_probabilities(network, PASSAGES))


def test_restore_network_matches_bundled_onnx_model():
    passages = [example.passage for example in Random(0).sample(load_synthetic_examples(), 80)]
    expected = np.concatenate(predict_probabilities(restore_network(BUNDLED_MODEL_DIRECTORY), passages))[:, 0]
    actual = softmax(np.concatenate(SentimentModel(BUNDLED_MODEL_DIRECTORY).compute_logits(passages)), axis=2)
    has_opinion = expected.argmax(2) > 0
    assert has_opinion.sum() > 50
    assert np.abs(actual - expected)[has_opinion].mean() < 0.02
    assert np.abs(actual - expected).max() < 0.3


def test_fine_tune_model_learns_new_word(model_directory, tmp_path):
    example = Example(parse_masked_text("LOCATION1 is mint"), parse_labels("1ge+"))
    fine_tune_model([example] * 200, tmp_path, epoch_count=12, base_directory=model_directory, learning_rate=1e-2)
    [base_scores] = SentimentModel(model_directory).score([example.passage])
    [fine_tuned_scores] = SentimentModel(tmp_path).score([example.passage])
    assert base_scores[1, 0, 1] < 0.1
    assert fine_tuned_scores[1, 0, 1] > 0.5
