"""The chat model in torch: a pretrained encoder with feature embeddings, and one linear head on every word piece."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from purlieu_models.chat.encoding import EncodedWindow, WordEncoder
from purlieu_models.chat.labels import CASES, FEATURES, OUTPUT_SIZES

_PLACEHOLDER_SEEDS = {
    "[place": "camden chelsea richmond greenwich brooklyn kensington",
    "[city": "london",
    "[group": "muslim polish indian jewish nigerian asian",
    "[year": "2015 2018 2012",
    "[newline": ". ;",
    "[number": "500 1000 30 2000",
    "[duration": "minutes hour",
    "[after": ":",
}
"""Words whose mean embedding initialises the placeholders with each prefix."""


class ChatNetwork(nn.Module):
    """Maps word pieces to logits of shape (batch, pieces, sum(`OUTPUT_SIZES`))."""

    def __init__(self, pretrained_name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(pretrained_name).backend_tokenizer
        self.word_encoder = WordEncoder(self.tokenizer)
        self.encoder = AutoModel.from_pretrained(pretrained_name, add_pooling_layer=False)
        width = self.encoder.config.hidden_size
        self.features, self.cases = nn.Embedding(len(FEATURES), width), nn.Embedding(len(CASES), width)
        self.placeholders = nn.Embedding(max(self.word_encoder.placeholder_ids.values()) + 2, width)
        self.head = nn.Linear(width, sum(OUTPUT_SIZES))
        self._initialize_embeddings()

    def forward(self, ids: Tensor, features: Tensor, cases: Tensor) -> Tensor:
        """`ids` is padded with 0."""
        words = self.encoder.embeddings.word_embeddings(ids)
        offsets = self.placeholders(ids.clamp(max=self.placeholders.num_embeddings - 1))
        offsets = offsets * (ids < self.placeholders.num_embeddings - 1)[..., None]
        embeddings = words + offsets + self.features(features) + self.cases(cases)
        return self.head(self.encoder(inputs_embeds=embeddings, attention_mask=ids > 0).last_hidden_state)

    @torch.no_grad()
    def merge_placeholders(self) -> None:
        """Fold the placeholders' learned offsets into the word embeddings, for export. The outputs don't change."""
        row_count = self.placeholders.num_embeddings - 1
        self.encoder.embeddings.word_embeddings.weight[:row_count] += self.placeholders.weight[:row_count]
        self.placeholders.weight.zero_()

    @torch.no_grad()
    def _initialize_embeddings(self) -> None:
        table = self.encoder.embeddings.word_embeddings.weight
        # Frozen, so that words which training never meets stay comparable with those that it does.
        table.requires_grad_(False)
        for placeholder, piece_id in self.word_encoder.placeholder_ids.items():
            [seeds] = (words for prefix, words in _PLACEHOLDER_SEEDS.items() if placeholder.startswith(prefix))
            vectors = table[self.tokenizer.encode(seeds, add_special_tokens=False).ids]
            table[piece_id] = nn.functional.normalize(vectors.mean(0), dim=0) * vectors.norm(dim=1).mean()
        for embedding in (self.features, self.cases, self.placeholders):
            embedding.weight.zero_()


def split_outputs(logits: Tensor, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Return the tag logits and aspect logits of each piece, and the intent logits of each message."""
    tags, aspects, votes, salience = logits.float().split(list(OUTPUT_SIZES), dim=-1)
    weights = salience.masked_fill(ids[..., None] == 0, -torch.inf).softmax(1)
    return tags, aspects, (weights * votes).sum(1)


def pad_windows(windows: Sequence[EncodedWindow]) -> dict[str, Tensor]:
    """Return the inputs of `ChatNetwork` for a batch of windows."""
    columns: dict[str, list[Tensor]] = {"ids": [], "features": [], "cases": []}
    for window in windows:
        for name, values in zip(columns, (window.ids, window.features, window.cases), strict=True):
            columns[name].append(torch.tensor(values))
    return {name: pad_sequence(tensors, batch_first=True) for name, tensors in columns.items()}
