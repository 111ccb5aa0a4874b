"""The training loop, and batched prediction in torch. Both run on the device that holds the network."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from purlieu_models.sentiment.labels import Passage
from purlieu_models.sentiment.tokenization import PassageTokenizer, build_network_inputs, split_by_passage
from purlieu_tools.training.examples import TrainingExample
from purlieu_tools.training.network import SentimentNetwork

logger = logging.getLogger(__name__)

DEFAULT_BATCH_TOKENS = 768
MAX_GRADIENT_NORM = 1.0
HEAD_LEARNING_RATE = 1e-3
WARMUP_FRACTION = 0.08

type Batch = dict[str, Tensor]
"""The inputs of `SentimentNetwork`, and `targets` as in `TrainingExample`."""


@dataclass(frozen=True)
class ParameterGroup:
    """Parameters that share a peak learning rate."""

    module: torch.nn.Module
    learning_rate: float


def get_training_device() -> torch.device:
    """Return the CUDA device if there is one, or else the CPU."""
    # cuDNN's attention compiles a kernel for each input shape, and nearly every batch has a new shape.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def enable_mixed_precision(device: torch.device) -> torch.autocast:
    """Autocast to bfloat16 if `device` supports it natively. Emulation is slower than float32."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def train_network(
    network: SentimentNetwork,
    epochs: Sequence[Sequence[TrainingExample]],
    learning_rate: float,
    seed: int = 0,
    batch_tokens: int = DEFAULT_BATCH_TOKENS,
) -> None:
    """Train `network` in place.

    Args:
        network: The network to update.
        epochs: The examples of each epoch.
        learning_rate: The encoder's peak learning rate. The head's is `HEAD_LEARNING_RATE`.
        seed: Seeds the example order and dropout.
        batch_tokens: The maximum number of tokens in a batch, including padding.
    """
    rng = Random(seed)
    batches_by_epoch = [
        build_batches(network.passage_tokenizer, rng.sample(list(examples), len(examples)), batch_tokens)
        for examples in epochs
    ]
    train_on_batches(network, batches_by_epoch, learning_rate, seed)


def build_batches(tokenize: PassageTokenizer, examples: Sequence[TrainingExample], batch_tokens: int) -> list[Batch]:
    """Tokenise `examples`, and group them by length into batches of at most `batch_tokens`."""
    tokenized = [tokenize(example.passage) for example in examples]
    batches = []
    for indices in batch_by_length([len(passage.ids) for passage in tokenized], batch_tokens):
        arrays = build_network_inputs([tokenized[index] for index in indices])
        arrays["targets"] = np.concatenate([examples[index].targets for index in indices])
        batches.append({name: torch.from_numpy(array) for name, array in arrays.items()})
    return batches


def train_on_batches(
    network: SentimentNetwork, epochs: Sequence[Sequence[Batch]], learning_rate: float, seed: int = 0
) -> None:
    """Minimise the cross-entropy of `network` on the batches of `epochs`. `train_network` describes the arguments."""

    def compute_loss(batch: Batch) -> Tensor:
        logits = network(batch["ids"], batch["owners"], batch["distances"]).float()
        return -(batch["targets"] * logits.log_softmax(-1)).sum() / batch["ids"].numel()

    groups = [ParameterGroup(network.encoder, learning_rate), ParameterGroup(network.head, HEAD_LEARNING_RATE)]
    minimize_loss(groups, epochs, compute_loss, seed)


def minimize_loss(
    groups: Sequence[ParameterGroup],
    epochs: Sequence[Sequence[Batch]],
    compute_loss: Callable[[Batch], Tensor],
    seed: int = 0,
) -> None:
    """Run AdamW over each epoch's batches in random order, under one schedule of linear warm-up and decay."""
    torch.manual_seed(seed)
    rng = Random(seed)
    parameters = [parameter for group in groups for parameter in group.module.train().parameters()]
    device = parameters[0].device
    optimizer = torch.optim.AdamW(
        [{"params": group.module.parameters()} for group in groups], betas=(0.9, 0.98), fused=True
    )
    for epoch, batches in enumerate(epochs):
        start_time = time.monotonic()
        # The sum stays on the device, because reading it would block until each step finishes.
        total_loss = torch.zeros((), device=device)
        for step, batch in enumerate(rng.sample(list(batches), len(batches))):
            progress = (epoch + (step + 0.5) / len(batches)) / len(epochs)
            rate_factor = min(progress / WARMUP_FRACTION, (1 - progress) / (1 - WARMUP_FRACTION))
            for group, settings in zip(groups, optimizer.param_groups, strict=True):
                settings["lr"] = group.learning_rate * rate_factor
            with enable_mixed_precision(device):
                loss = compute_loss({name: tensor.to(device, non_blocking=True) for name, tensor in batch.items()})
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM)
            optimizer.step()
            optimizer.zero_grad()
            total_loss += loss.detach()
        mean_loss, seconds = total_loss.item() / len(batches), time.monotonic() - start_time
        logger.info("Epoch %d: %d batches, loss %.4f, %.0f s", epoch + 1, len(batches), mean_loss, seconds)


def predict_probabilities(network: SentimentNetwork, passages: Sequence[Passage]) -> list[np.ndarray]:
    """Return, for each passage, probabilities of shape (rows, conventions, aspects, classes)."""
    return predict_ensemble([network], passages, DEFAULT_BATCH_TOKENS)


@torch.no_grad()
def predict_ensemble(
    networks: Sequence[SentimentNetwork], passages: Sequence[Passage], batch_tokens: int
) -> list[np.ndarray]:
    """Return the mean of `predict_probabilities` over `networks`, which must share a tokenizer and a device."""
    for network in networks:
        network.eval()
    device = networks[0].encoder.device
    tokenized = [networks[0].passage_tokenizer(passage) for passage in passages]
    probabilities_by_index: dict[int, np.ndarray] = {}
    # An outer autocast context caches the cast weights across batches.
    with enable_mixed_precision(device):
        for indices in batch_by_length([len(passage.ids) for passage in tokenized], batch_tokens):
            batch = [tokenized[index] for index in indices]
            inputs = {name: torch.from_numpy(array).to(device) for name, array in build_network_inputs(batch).items()}
            probabilities = torch.stack([network(**inputs).float().softmax(-1) for network in networks]).mean(0)
            rows = split_by_passage(probabilities.cpu().numpy(), batch)
            probabilities_by_index.update(zip(indices, rows, strict=True))
    return [probabilities_by_index[index] for index in range(len(passages))]


def batch_by_length(lengths: Sequence[int], batch_tokens: int) -> list[list[int]]:
    """Group the indices of `lengths` into batches of similar length, to minimise padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > batch_tokens:
            batches.append([])
        batches[-1].append(index)
    return batches
