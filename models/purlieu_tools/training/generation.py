"""Sample new sentences in the style of the labelled ones from a fine-tuned language model (He et al. 2022).

Residents' sentences are scarce in the real sources, and a student matches its teachers only on text that it has seen.
"""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer

from purlieu_tools.training.trainer import (
    Batch,
    ParameterGroup,
    batch_by_length,
    enable_mixed_precision,
    get_training_device,
    minimize_loss,
)

MAX_NEW_TOKENS = 52
TRAINING_BATCH_TOKENS = 2048
LEARNING_RATE = 2e-4
EPOCH_COUNT = 2
MIN_RELATIVE_PROBABILITY = 0.002
"""A token is never sampled if its probability is below this fraction of the most probable token's (min-p)."""
_IGNORED_LABEL = -100


class SentenceGenerator:
    """A causal language model that writes one sentence after a prompt such as "Survey:", which names a genre."""

    def __init__(self, model_name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(model_name)
        self._model = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.float32).to(get_training_device())
        self._end_id: int = self._tokenizer.eos_token_id

    def fine_tune(self, texts_by_prompt: Mapping[str, Sequence[str]]) -> None:
        """Train the model to continue each prompt with its texts."""
        lines = [f"{prompt} {text}" for prompt, texts in texts_by_prompt.items() for text in texts]
        sequences = [torch.tensor([*ids, self._end_id]) for ids in self._tokenizer(lines).input_ids]
        batches = [
            {"labels": pad_sequence([sequences[index] for index in indices], True, _IGNORED_LABEL)}
            for indices in batch_by_length(list(map(len, sequences)), TRAINING_BATCH_TOKENS)
        ]

        def compute_loss(batch: Batch) -> Tensor:
            # Padding follows the text, so the causal mask already hides it.
            return self._model(batch["labels"].clamp(min=0), labels=batch["labels"], use_cache=False).loss

        minimize_loss([ParameterGroup(self._model, LEARNING_RATE)], [batches] * EPOCH_COUNT, compute_loss)

    @torch.no_grad()
    def sample_texts(self, prompt: str, count: int) -> list[str]:
        """Sample `count` continuations of `prompt` in one batch, and return those that end within `MAX_NEW_TOKENS`."""
        device = self._model.eval().device
        if device.type == "cuda":
            # Under autocast alone, the key-value cache would stay in float32.
            self._model.bfloat16()
        next_inputs = torch.tensor([self._tokenizer(prompt).input_ids] * count, device=device)
        sequences = next_inputs[:, :0]
        cache = None
        finished: list[list[int]] = []
        # `generate` would keep computing finished sequences, which triples the time.
        with enable_mixed_precision(device):
            while len(sequences) and sequences.shape[1] < MAX_NEW_TOKENS:
                output = self._model(next_inputs, cache=cache, use_cache=True, logits_to_keep=1)
                probabilities = output.logits[:, -1].softmax(-1, dtype=torch.float32)
                probabilities *= probabilities >= MIN_RELATIVE_PROBABILITY * probabilities.amax(-1, keepdim=True)
                tokens = torch.multinomial(probabilities, 1)
                is_finished = tokens[:, 0] == self._end_id
                finished += sequences[is_finished].tolist()
                [active] = (~is_finished).nonzero(as_tuple=True)
                next_inputs = tokens[active]
                sequences = torch.cat([sequences[active], next_inputs], dim=1)
                cache = output.past_key_values
                cache.batch_select_indices(active)
        return [text.strip() for text in self._tokenizer.backend_tokenizer.decode_batch(finished)]
