"""The three LSTM baselines of the thesis's section 6.4.2, trained per aspect on fixed word vectors."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from purlieu_models.sentiment.labels import CLASSES
from purlieu_tools.replication.sentiment_data import TARGET_TOKEN, Instances, Tokens
from purlieu_tools.replication.sentiment_evaluation import compute_mean_auc
from purlieu_tools.replication.sentiment_logistic import Predictor
from purlieu_tools.replication.word_vectors import VECTOR_SIZE, WordVectors, embed_tokens

type LstmVariant = Literal["forward", "final", "target"]
"""The state to classify: a forward LSTM's last, a biLSTM's last in each direction, or a biLSTM's at the target."""

HIDDEN_SIZE = 50
BATCH_SIZE = 150
LEARNING_RATE = 0.01
STEPS_PER_EVALUATION = 15
MAX_EVALUATIONS = 40
MAX_EVALUATIONS_WITHOUT_IMPROVEMENT = 5
PADDING_BUCKET_SIZE = 50


class LstmInput(NamedTuple):
    """The sequence of word vectors for each direction."""

    forward: Tensor
    backward: Tensor


class LstmClassifier(nn.Module):
    """Classifies one aspect from the last hidden state of each direction."""

    def __init__(self, input_size: int, variant: LstmVariant) -> None:
        super().__init__()
        direction_count = 1 if variant == "forward" else 2
        self.directions = nn.ModuleList(nn.LSTM(input_size, HIDDEN_SIZE) for _ in range(direction_count))
        self.output = nn.Linear(HIDDEN_SIZE * direction_count, len(CLASSES))

    def forward(self, batch: Sequence[LstmInput]) -> Tensor:
        states = [
            _compute_last_states(lstm, [sequences[direction] for sequences in batch])
            for direction, lstm in enumerate(self.directions)
        ]
        return self.output(torch.cat(states, dim=1))

    @torch.no_grad()
    def predict_probabilities(self, batch: Sequence[LstmInput]) -> np.ndarray:
        return self(batch).double().softmax(1).numpy()


def build_lstm_input(tokens: Tokens, vectors: WordVectors, variant: LstmVariant) -> LstmInput:
    """Embed `tokens`. For the `target` variant, end both sequences at the target, so that its state is the last."""
    embeddings = torch.from_numpy(embed_tokens(vectors, tokens))
    if variant != "target":
        return LstmInput(forward=embeddings, backward=embeddings.flip(0))
    target_index = tokens.index(TARGET_TOKEN)
    return LstmInput(forward=embeddings[: target_index + 1], backward=embeddings[target_index:].flip(0))


def fit_lstm(variant: LstmVariant, vectors: WordVectors, train: Instances, dev: Instances) -> Predictor:
    """Train a classifier for each aspect, with early stopping on `dev`."""

    def encode_sentences(sentences: Sequence[Tokens]) -> list[LstmInput]:
        return [build_lstm_input(tokens, vectors, variant) for tokens in sentences]

    torch.manual_seed(0)
    train_inputs, dev_inputs = encode_sentences(train.sentences), encode_sentences(dev.sentences)
    models = [
        _train_classifier(LstmClassifier(VECTOR_SIZE, variant), train_inputs, train_gold, dev_inputs, dev_gold)
        for train_gold, dev_gold in zip(train.gold.T, dev.gold.T, strict=True)
    ]

    def predict_probabilities(sentences: Sequence[Tokens]) -> np.ndarray:
        inputs = encode_sentences(sentences)
        return np.stack([model.predict_probabilities(inputs) for model in models], axis=1)

    return predict_probabilities


def _train_classifier(
    model: LstmClassifier,
    train_inputs: list[LstmInput],
    train_gold: np.ndarray,
    dev_inputs: list[LstmInput],
    dev_gold: np.ndarray,
) -> LstmClassifier:
    """Train on class-balanced batches, and return the checkpoint with the best mean AUC on the dev set."""
    optimizer = torch.optim.Adam(model.parameters(), LEARNING_RATE)
    rng = np.random.default_rng(0)
    indices_by_class = [np.flatnonzero(train_gold == class_index) for class_index in range(len(CLASSES))]
    dev_aucs, checkpoints = [], []
    for evaluation_index in range(MAX_EVALUATIONS):
        for _ in range(STEPS_PER_EVALUATION):
            batch = np.concatenate([rng.choice(indices, BATCH_SIZE // len(CLASSES)) for indices in indices_by_class])
            optimizer.zero_grad()
            logits = model([train_inputs[index] for index in batch])
            nn.functional.cross_entropy(logits, torch.tensor(train_gold[batch])).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        dev_aucs.append(compute_mean_auc(dev_gold, model.predict_probabilities(dev_inputs)))
        checkpoints.append(deepcopy(model))
        best_index = int(np.argmax(dev_aucs))
        if evaluation_index - best_index >= MAX_EVALUATIONS_WITHOUT_IMPROVEMENT:
            break
    return checkpoints[best_index]


def _compute_last_states(lstm: nn.Module, sequences: list[Tensor]) -> Tensor:
    """Return each sequence's last output. Padding buckets of similar length is faster on a CPU than packing."""
    lengths = torch.tensor([len(sequence) for sequence in sequences])
    order = lengths.argsort(stable=True)
    states = []
    for bucket in order.split(PADDING_BUCKET_SIZE):
        outputs, _ = lstm(nn.utils.rnn.pad_sequence([sequences[index] for index in bucket.tolist()]))
        states.append(outputs[lengths[bucket] - 1, torch.arange(len(bucket))])
    return torch.cat(states)[order.argsort()]
