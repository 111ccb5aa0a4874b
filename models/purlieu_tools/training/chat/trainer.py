"""Fit the chat model, and score it on held-out examples."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, IterableDataset, get_worker_info
from transformers import get_linear_schedule_with_warmup

from purlieu_models.chat.encoding import WordEncoder
from purlieu_models.chat.labels import INTENTS, TAGS
from purlieu_models.sentiment.labels import ASPECTS
from purlieu_tools.training.chat.augmentation import Augmenter
from purlieu_tools.training.chat.examples import ChatDataset, ChatExample
from purlieu_tools.training.chat.network import ChatNetwork, pad_windows, split_outputs

logger = logging.getLogger(__name__)

PRETRAINED_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_UNLABELLED = -100
_BATCH_PIECES = 6_000
_SHUFFLE_BUFFER_SIZE = 2_000
_LONG_MESSAGE_WORDS = 60
_LONG_MESSAGE_WEIGHT = 3
"""Long messages are scarce, and are what real people send."""
_HEAD_LEARNING_RATE = 1e-3

Batch = tuple[dict[str, Tensor], dict[str, Tensor]]
"""Inputs and targets."""


@dataclass(frozen=True)
class TrainingOptions:
    step_count: int = 5_000
    learning_rate: float = 2e-4
    seed: int = 0


class _AugmentedBatches(IterableDataset):
    """An endless stream of batches, each example augmented afresh."""

    def __init__(self, dataset: ChatDataset, encoder: WordEncoder, seed: int) -> None:
        self._dataset, self._encoder, self._seed = dataset, encoder, seed

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        random = Random(f"{self._seed} {worker.id if worker else 0}")
        augmenter, examples = Augmenter(self._dataset, random), self._dataset.training
        weights = [_LONG_MESSAGE_WEIGHT if len(example.words) > _LONG_MESSAGE_WORDS else 1 for example in examples]
        while True:
            sample = random.choices(examples, weights, k=_SHUFFLE_BUFFER_SIZE)
            batches = build_batches([augmenter.augment(example) for example in sample], self._encoder)
            yield from random.sample(batches, len(batches))


def build_batches(examples: Sequence[ChatExample], encoder: WordEncoder) -> list[Batch]:
    """Encode `examples` in batches of similar length. Only the first window of each is used."""
    windows = [
        encoder.encode_windows([word.word for word in example.words], example.context)[0] for example in examples
    ]
    groups: list[list[int]] = []
    for index in sorted(range(len(windows)), key=lambda index: len(windows[index].ids)):
        if not groups or (len(groups[-1]) + 1) * len(windows[index].ids) > _BATCH_PIECES:
            groups.append([])
        groups[-1].append(index)
    batches = []
    for group in groups:
        inputs = pad_windows([windows[index] for index in group])
        tags, aspects = ([[_UNLABELLED] * inputs["ids"].shape[1] for _ in group] for _ in range(2))
        for row, index in enumerate(group):
            for start, word in zip(windows[index].word_starts, examples[index].words, strict=False):
                if word.tag:
                    tags[row][start] = TAGS.index(word.tag)
                if word.aspect:
                    aspects[row][start] = ASPECTS.index(word.aspect)
        targets = {"tags": tags, "aspects": aspects, "intents": [INTENTS.index(examples[i].intent) for i in group]}
        batches.append((inputs, {name: torch.tensor(values) for name, values in targets.items()}))
    return batches


def train_network(pretrained_name: str, dataset: ChatDataset, options: TrainingOptions) -> ChatNetwork:
    """Fine-tune `pretrained_name`, on a CUDA device if there is one."""
    torch.manual_seed(options.seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = ChatNetwork(pretrained_name)
    batches = _AugmentedBatches(dataset, network.word_encoder, options.seed)
    worker_count = min(4, (os.cpu_count() or 1) // 4)
    loader = DataLoader(batches, batch_size=None, num_workers=worker_count)
    network.to(device).train()
    new_parameters = [value for name, value in network.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": network.encoder.parameters()}, {"params": new_parameters, "lr": _HEAD_LEARNING_RATE}]
    optimizer = torch.optim.AdamW(groups, lr=options.learning_rate, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, options.step_count // 15, options.step_count)
    for step, (inputs, targets) in zip(range(1, options.step_count + 1), loader, strict=False):
        loss = _compute_loss(network, _move(inputs, device), _move(targets, device))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % max(1, options.step_count // 5) == 0 and dataset.validation:
            logger.info("Step %d: %s", step, score_network(network, dataset.validation))
    network.merge_placeholders()
    return network.eval()


@torch.no_grad()
def score_network(network: ChatNetwork, examples: Sequence[ChatExample]) -> dict[str, float]:
    """Return the share of `examples` with the right intent and with every tag right, and the F1 over tagged words."""
    was_training, device = network.training, network.head.weight.device
    network.eval()
    right_intents = exact_messages = right_words = predicted_words = expected_words = 0
    for inputs, targets in build_batches(examples, network.word_encoder):
        inputs, targets = _move(inputs, device), _move(targets, device)
        tags, aspects, intents = (logits.argmax(-1) for logits in split_outputs(network(**inputs), inputs["ids"]))
        is_word = targets["tags"] != _UNLABELLED
        is_right = (tags == targets["tags"]) & ((aspects == targets["aspects"]) | (targets["aspects"] == _UNLABELLED))
        right_intents += int((intents == targets["intents"]).sum())
        exact_messages += int((is_right | ~is_word).all(1).sum())
        right_words += int((is_right & (tags > 0)).sum())
        predicted_words += int((is_word & (tags > 0)).sum())
        expected_words += int((targets["tags"] > 0).sum())
    network.train(was_training)
    return {
        "intent_accuracy": round(right_intents / len(examples), 3),
        "exact_tags": round(exact_messages / len(examples), 3),
        "word_f1": round(2 * right_words / max(1, predicted_words + expected_words), 3),
    }


def _compute_loss(network: ChatNetwork, inputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    device_type = inputs["ids"].device.type
    with torch.autocast(device_type, torch.bfloat16, enabled=device_type == "cuda"):
        logits = network(**inputs)
    tags, aspects, intents = split_outputs(logits, inputs["ids"])
    loss = cross_entropy(tags.flatten(0, 1), targets["tags"].flatten(), reduction="sum", label_smoothing=0.01)
    loss += cross_entropy(aspects.flatten(0, 1), targets["aspects"].flatten(), reduction="sum", label_smoothing=0.01)
    loss += 2 * cross_entropy(intents, targets["intents"], reduction="sum", label_smoothing=0.03)
    return loss / _BATCH_PIECES


def _move(tensors: dict[str, Tensor], device: torch.device) -> dict[str, Tensor]:
    return {name: tensor.to(device, non_blocking=True) for name, tensor in tensors.items()}
