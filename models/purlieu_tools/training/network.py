"""The sentiment network in torch: a pretrained encoder, and a head that attends from each place to its context.

Submodule attribute names are the weight names in checkpoints and exported models, so renaming one breaks those files.
"""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.initialization import no_init_weights

from purlieu_models.sentiment.labels import ASPECTS, CLASSES, CONVENTIONS
from purlieu_models.sentiment.tokenization import MENTION_CODE, UNANCHORED_CODE, PassageTokenizer

ATTENTION_SIZE = 128
OUTPUT_SHAPE = (len(CONVENTIONS), len(ASPECTS), len(CLASSES))
_PLACE_NAMES = " London Chelsea Camden Richmond Brooklyn Georgetown Kensington Greenwich"


class SentimentHead(nn.Module):
    """Sums the logits of a row's mean mention state and the attention-weighted logits of the passage's tokens."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        logit_count = len(CONVENTIONS) * len(ASPECTS) * len(CLASSES)
        self.query = nn.Linear(hidden_size, ATTENTION_SIZE)
        self.key = nn.Linear(hidden_size, ATTENTION_SIZE)
        self.distance = nn.Embedding(UNANCHORED_CODE + 1, ATTENTION_SIZE)
        self.attention = nn.Linear(ATTENTION_SIZE, len(ASPECTS))
        self.own_vote = nn.Linear(hidden_size, logit_count)
        self.token_vote = nn.Linear(hidden_size, logit_count)
        with torch.no_grad():
            self.distance.weight *= 0.3
            # Nearly every label is "none", so initialise the bias to that prior.
            self.own_vote.bias.view(OUTPUT_SHAPE)[..., 0] = 3
            # Initialise both conventions with the same weights, so that they diverge only where their labels do.
            for projection in (self.own_vote, self.token_vote):
                weights = projection.weight.view(*OUTPUT_SHAPE, hidden_size)
                weights[1:] = weights[0]

    def forward(self, hidden_states: Tensor, attention_mask: Tensor, owners: Tensor, distances: Tensor) -> Tensor:
        """Return logits of shape (rows, *OUTPUT_SHAPE). `build_network_inputs` defines `owners` and `distances`."""
        mention_mask = (distances == MENTION_CODE).to(hidden_states.dtype)[:, None]
        place_states = (mention_mask / mention_mask.sum(2, keepdim=True)) @ hidden_states[owners]
        attention_inputs = self.query(place_states) + self.key(hidden_states)[owners] + self.distance(distances)
        attention_scores = self.attention(torch.tanh(attention_inputs))
        attention_weights = attention_scores.masked_fill(~attention_mask[owners, :, None], -torch.inf).softmax(1)
        token_logits = self.token_vote(hidden_states).unflatten(2, OUTPUT_SHAPE)[owners]
        place_logits = self.own_vote(place_states).view(-1, *OUTPUT_SHAPE)
        return place_logits + (attention_weights[:, :, None, :, None] * token_logits).sum(1)


class SentimentNetwork(nn.Module):
    """Maps the arrays of `build_network_inputs` to logits of shape (rows, conventions, aspects, classes)."""

    def __init__(self, encoder: PreTrainedModel, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.encoder = encoder
        self.passage_tokenizer = PassageTokenizer(tokenizer)
        self.head = SentimentHead(encoder.config.hidden_size)
        # Freeze the embeddings, so that words absent from the training data stay comparable with those in it.
        encoder.embeddings.requires_grad_(False)

    @classmethod
    def from_pretrained(cls, model_name: str) -> SentimentNetwork:
        """Add a new head to a Hugging Face encoder, and set its place token to the mean of some place names."""
        tokenizer = AutoTokenizer.from_pretrained(model_name).backend_tokenizer
        # Attention dropout would disable the fused attention kernel, which is much faster on a CPU.
        encoder = AutoModel.from_pretrained(model_name, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        network = cls(encoder, tokenizer)
        embeddings = encoder.embeddings.word_embeddings.weight
        name_embeddings = embeddings[tokenizer.encode(_PLACE_NAMES, add_special_tokens=False).ids]
        mean_direction = nn.functional.normalize(name_embeddings.mean(0), dim=0)
        embeddings[network.passage_tokenizer.place_token_id] = mean_direction * name_embeddings.norm(dim=1).mean()
        return network

    @classmethod
    def from_config(cls, config: dict, tokenizer: Tokenizer) -> SentimentNetwork:
        """Build a randomly initialised network from a Hugging Face encoder configuration."""
        return cls(AutoModel.from_config(AutoConfig.for_model(**config), add_pooling_layer=False), tokenizer)

    @classmethod
    def load(cls, checkpoint_path: Path) -> SentimentNetwork:
        checkpoint = torch.load(checkpoint_path, map_location="cpu", mmap=True)
        with no_init_weights():
            network = cls.from_config(checkpoint["config"], Tokenizer.from_str(checkpoint["tokenizer"]))
        network.load_state_dict(checkpoint["weights"])
        return network

    def save(self, checkpoint_path: Path) -> None:
        """Write the configuration, tokenizer and weights."""
        checkpoint = {
            "config": self.encoder.config.to_dict(),
            "tokenizer": self.passage_tokenizer.tokenizer.to_str(),
            "weights": self.state_dict(),
        }
        torch.save(checkpoint, checkpoint_path)

    def forward(self, ids: Tensor, owners: Tensor, distances: Tensor) -> Tensor:
        attention_mask = ids >= 0
        input_ids = ids.where(attention_mask, self.encoder.config.pad_token_id)
        hidden_states = self.encoder(input_ids, attention_mask).last_hidden_state
        return self.head(hidden_states, attention_mask, owners, distances)
