import numpy as np
import pytest
import torch

from purlieu_tools.replication import sentiment_logistic, sentiment_lstm
from purlieu_tools.replication.sentiment_baselines import build_trainers, generate_augmented_sets
from purlieu_tools.replication.sentiment_data import TARGET_TOKEN, Instances, tokenize_text
from purlieu_tools.replication.sentiment_evaluation import compute_mean_auc
from purlieu_tools.replication.sentiment_report import TABLE_6_2
from purlieu_tools.replication.word_vectors import VECTOR_SIZE, embed_tokens, learn_vectors
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text

ALL_POSITIVE = "1ge+ 1pr+ 1sa+ 1tr+"
ALL_NEGATIVE = "1ge- 1pr- 1sa- 1tr-"


def build_example(text, label_codes=""):
    return Example(parse_masked_text(text, "sentihood"), parse_labels(label_codes))


@pytest.fixture(scope="module")
def vectors():
    # Words with identical contexts get identical vectors, so each label word needs a distinct context.
    texts = [tokenize_text(text) for text in ("is good and pleasant", "is bad or worse", "is north of here")]
    return learn_vectors(texts * 3)


def test_feature_extractors_encode_position_relative_to_target():
    tokens = tokenize_text("so target_loc is a very nice area")
    distance_features = sentiment_logistic.extract_distance_features(tokens)
    assert distance_features == ["so/0", "is/0", "a/0", "very/1", "nice/1", "area/2"]
    assert sentiment_logistic.extract_left_right_ngrams(tokens[:4]) == ["<so", ">is", ">a", ">is a"]
    window_ngrams = sentiment_logistic.extract_window_ngrams(["far", "near", *"123456789", TARGET_TOKEN])
    assert {"far", "near"} & set(window_ngrams) == {"near"}


def test_extract_ngrams_and_tags_includes_part_of_speech():
    assert "nice/JJ" in sentiment_logistic.extract_ngrams_and_tags(tokenize_text("so target_loc is a very nice area"))


@pytest.mark.parametrize("model_name", TABLE_6_2)
def test_baseline_learns_separable_classes(model_name, vectors, monkeypatch):
    monkeypatch.setattr(sentiment_lstm, "MAX_EVALUATIONS", 1)
    instances = Instances.from_examples(
        [
            build_example("LOCATION1 is good", ALL_POSITIVE),
            build_example("LOCATION1 is bad", ALL_NEGATIVE),
            build_example("LOCATION1 is north"),
        ]
    )
    predictor = build_trainers(vectors)[model_name](instances, instances)
    assert compute_mean_auc(instances.gold[:, 0], predictor(instances.sentences)[:, 0]) == 1


def test_lstm_target_variant_equals_bidirectional_output_at_target(vectors):
    model = sentiment_lstm.LstmClassifier(VECTOR_SIZE, "target")
    reference = torch.nn.LSTM(VECTOR_SIZE, sentiment_lstm.HIDDEN_SIZE, bidirectional=True)
    reference.load_state_dict(
        {
            name + suffix: weight
            for suffix, lstm in zip(("", "_reverse"), model.directions, strict=True)
            for name, weight in lstm.state_dict().items()
        }
    )
    sentences = [tokenize_text("good is target_loc is bad north"), tokenize_text("target_loc is")]
    expected_states = [
        reference(torch.tensor(embed_tokens(vectors, tokens)))[0][tokens.index(TARGET_TOKEN)] for tokens in sentences
    ]
    logits = model([sentiment_lstm.build_lstm_input(tokens, vectors, "target") for tokens in sentences])
    assert torch.allclose(logits, model.output(torch.stack(expected_states)), atol=1e-5)


def test_generate_augmented_sets_keeps_shortened_sentence_only_if_labels_are_predicted():
    def predict_from_keyword(sentences):
        return np.eye(3)[[[int("good" in tokens)] * 4 for tokens in sentences]]

    examples = [
        build_example("I know LOCATION1, which is good", ALL_POSITIVE),
        build_example("LOCATION1 is good, I hear", ALL_POSITIVE),
    ]
    texts = {example.passage.text for example in generate_augmented_sets(examples, predict_from_keyword)["fragments"]}
    assert "LOCATION1 is good" in texts
    assert "I know LOCATION1" not in texts
