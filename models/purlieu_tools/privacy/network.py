"""The privacy tagger in torch: its network, its training loop and its export to ONNX."""

import logging
from collections.abc import Sequence
from itertools import batched, groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import onnx
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import BertModel, get_linear_schedule_with_warmup

from purlieu_models.privacy.model import LETTER_CASES_INPUT, PrivacyScores
from purlieu_models.privacy.tokenization import CasedTokenizer, LetterCase
from purlieu_tools.privacy.grammar import TaggedText
from purlieu_tools.training.encoder_graph import EncoderGraph, measure_activation_ranges

_LAYER_COUNT = 2
_BATCH_SIZE = 16
_ENCODER_LEARNING_RATE = 5e-4
_HEAD_LEARNING_RATE = 2e-3
_WARMUP_FRACTION = 0.06
_TOKEN_LOSS_WEIGHT = 2
_CALIBRATION_BATCH_COUNT = 40
_LOG_INTERVAL_STEPS = 50

_logger = logging.getLogger(__name__)


class Batch(NamedTuple):
    """Texts of equal token count. `targets` has shape (texts, tokens, labels), and the others (texts, tokens)."""

    token_ids: torch.Tensor
    letter_cases: torch.Tensor
    targets: torch.Tensor


class TaggerNetwork(torch.nn.Module):
    """The first layers of a pretrained BERT encoder, with a letter-case embedding and a linear head per token."""

    def __init__(self, base_model: str) -> None:
        super().__init__()
        # No dropout, because training sees each text only once.
        self.encoder = BertModel.from_pretrained(
            base_model,
            num_hidden_layers=_LAYER_COUNT,
            add_pooling_layer=False,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
        )
        # The feed-forward layers are two thirds of the encoder's weights, so freezing them shortens each step.
        for layer in self.encoder.encoder.layer:
            layer.intermediate.requires_grad_(False)
            layer.output.dense.requires_grad_(False)
        # Frozen, so that words that are absent from the training text stay comparable with those that are present.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.case_embedding = torch.nn.Embedding(len(LetterCase), self.encoder.config.hidden_size)
        torch.nn.init.zeros_(self.case_embedding.weight)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(PrivacyScores._fields))

    def forward(self, batch: Batch) -> torch.Tensor:
        """Return logits with the shape of `batch.targets`."""
        embeddings = self.encoder.embeddings.word_embeddings(batch.token_ids) + self.case_embedding(batch.letter_cases)
        return self.head(self.encoder(inputs_embeds=embeddings).last_hidden_state)


def build_batches(texts: Sequence[TaggedText], tokenizer: CasedTokenizer, rng: Random) -> list[Batch]:
    """Return `texts` in shuffled batches that need no padding."""
    examples = []
    for text in texts:
        tokens = tokenizer.add_special_tokens(tokenizer.split_text(text.text))
        targets = [[float(token.word_start in offsets) for offsets in text.offsets_by_label] for token in tokens]
        examples.append(([token.id for token in tokens], [token.letter_case for token in tokens], targets))
    rng.shuffle(examples)
    examples.sort(key=lambda example: len(example[0]))
    batches = [
        Batch(*map(torch.tensor, zip(*batch, strict=True)))
        for _, group in groupby(examples, key=lambda example: len(example[0]))
        for batch in batched(group, _BATCH_SIZE, strict=False)
    ]
    rng.shuffle(batches)
    return batches


def train_network(network: TaggerNetwork, batches: Sequence[Batch]) -> None:
    """Train for one pass. The loss covers each token, and the maximum over tokens, which is what inference uses."""
    new_parameters = [*network.head.parameters(), *network.case_embedding.parameters()]
    parameter_groups = [{"params": network.encoder.parameters()}, {"params": new_parameters, "lr": _HEAD_LEARNING_RATE}]
    optimizer = torch.optim.AdamW(parameter_groups, lr=_ENCODER_LEARNING_RATE, fused=True)
    scheduler = get_linear_schedule_with_warmup(optimizer, int(_WARMUP_FRACTION * len(batches)), len(batches))
    network.train()
    total_loss = 0.0
    for step, batch in enumerate(batches, start=1):
        logits = network(batch)
        loss = _TOKEN_LOSS_WEIGHT * binary_cross_entropy_with_logits(logits, batch.targets)
        loss += binary_cross_entropy_with_logits(logits.amax(dim=1), batch.targets.amax(dim=1))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        scheduler.step()
        optimizer.zero_grad()
        total_loss += loss.item()
        if step % _LOG_INTERVAL_STEPS == 0:
            _logger.info("Step %d of %d: loss %.3f", step, len(batches), total_loss / _LOG_INTERVAL_STEPS)
            total_loss = 0.0
    network.eval()


def export_network(network: TaggerNetwork, batches: Sequence[Batch], path: Path) -> None:
    """Write `network` as int8 ONNX, with activation ranges measured on the first of `batches`."""
    with torch.no_grad():
        ranges = measure_activation_ranges(network, lambda: list(map(network, batches[:_CALIBRATION_BATCH_COUNT])))

    def add_case_embeddings(graph: EncoderGraph) -> str:
        return graph.add_node("Gather", graph.add_weight("case_embedding.weight"), LETTER_CASES_INPUT)

    def add_head(graph: EncoderGraph, hidden_states: str) -> list[onnx.ValueInfoProto]:
        logits = graph.add_linear(hidden_states, "head")
        return [onnx.helper.make_tensor_value_info(logits, onnx.TensorProto.FLOAT, ["passages", "tokens", "labels"])]

    case_input = onnx.helper.make_tensor_value_info(LETTER_CASES_INPUT, onnx.TensorProto.INT64, ["passages", "tokens"])
    model = EncoderGraph(network, ranges).build_model(
        "privacy", add_head, extra_inputs=[case_input], add_extra_embeddings=add_case_embeddings
    )
    onnx.save(model, path)
