import numpy as np
import onnxruntime
import pytest
import torch
from onnx import TensorProto, helper
from transformers import BertConfig, BertModel

from purlieu_tools.training.encoder_graph import (
    EncoderGraph,
    load_weights,
    measure_activation_ranges,
    read_encoder_config,
)

TOKEN_IDS = np.random.default_rng(0).integers(50, size=(4, 7))
FEATURE_IDS = np.random.default_rng(1).integers(3, size=(4, 7))


class TokenTagger(torch.nn.Module):
    """A network with a per-token feature embedding and two heads."""

    def __init__(self, config):
        super().__init__()
        self.bert = BertModel(config, add_pooling_layer=False)
        self.features = torch.nn.Embedding(3, config.hidden_size)
        self.tags = torch.nn.Linear(config.hidden_size, 5)
        self.roles = torch.nn.Linear(config.hidden_size, 2)

    @torch.no_grad()
    def forward(self, token_ids, feature_ids):
        embeddings = self.bert.embeddings.word_embeddings(torch.tensor(token_ids))
        embeddings += self.features(torch.tensor(feature_ids))
        hidden_states = self.bert(inputs_embeds=embeddings).last_hidden_state
        return self.tags(hidden_states).numpy(), self.roles(hidden_states).numpy()


def add_feature_embeddings(graph):
    return graph.add_node("Gather", graph.add_weight("features.weight"), "feature_ids")


def add_heads(graph, hidden_states):
    graph.add_node("Identity", graph.add_linear(hidden_states, "tags"), output_name="tags")
    graph.add_node("Identity", graph.add_quantized_linear(hidden_states, "roles"), output_name="roles")
    return [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("tags", "roles")]


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    config = BertConfig(vocab_size=50, hidden_size=32, intermediate_size=64, num_hidden_layers=2, num_attention_heads=2)
    return TokenTagger(config).eval()


@pytest.fixture(scope="module")
def model(network):
    activation_ranges = measure_activation_ranges(network, lambda: network(TOKEN_IDS, FEATURE_IDS))
    return EncoderGraph(network, activation_ranges, encoder_name="bert").build_model(
        "tagger",
        add_heads,
        extra_inputs=[helper.make_tensor_value_info("feature_ids", TensorProto.INT64, ["passages", "tokens"])],
        add_extra_embeddings=add_feature_embeddings,
    )


def test_build_model_matches_torch_with_extra_embeddings_and_two_heads(network, model):
    session = onnxruntime.InferenceSession(model.SerializeToString())
    outputs = session.run(["tags", "roles"], {"ids": TOKEN_IDS, "feature_ids": FEATURE_IDS})
    for output, expected in zip(outputs, network(TOKEN_IDS, FEATURE_IDS), strict=True):
        np.testing.assert_allclose(output, expected, atol=0.05)


def test_load_weights_restores_network_within_quantization_error(network, model):
    restored = TokenTagger(BertConfig(**read_encoder_config(model)))
    load_weights(restored, model)
    torch.testing.assert_close(restored.state_dict(), network.state_dict(), atol=0.002, rtol=0)


def test_measure_activation_ranges_takes_median_over_batches_and_includes_zero():
    layers = torch.nn.Sequential(torch.nn.Linear(2, 1))
    batches = torch.tensor([[1.0, 2.0], [3.0, 4.0], [-5.0, 90.0]])
    assert measure_activation_ranges(layers, lambda: [layers(batch) for batch in batches]) == {"0": (0, 4)}
