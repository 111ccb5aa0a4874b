"""Export the chat network as an int8 ONNX graph."""

from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper

from purlieu_models.chat.labels import OUTPUT_SIZES
from purlieu_models.chat.model import NETWORK_FILENAME, TOKENIZER_FILENAME
from purlieu_tools.training.chat.examples import ChatExample
from purlieu_tools.training.chat.network import ChatNetwork
from purlieu_tools.training.chat.trainer import build_batches
from purlieu_tools.training.encoder_graph import EncoderGraph, measure_activation_ranges

CALIBRATION_SAMPLE_COUNT = 800
_FEATURE_INPUTS = ("features", "cases")


def export_network(network: ChatNetwork, samples: Sequence[ChatExample], output_directory: Path) -> None:
    """Write the model and its tokenizer to `output_directory`. `samples` set the scales of the activations."""

    @torch.no_grad()
    def run_samples() -> None:
        for inputs, _ in build_batches(samples, network.word_encoder):
            network(**{name: tensor.to(network.head.weight.device) for name, tensor in inputs.items()})

    graph = EncoderGraph(network, measure_activation_ranges(network, run_samples))
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in _FEATURE_INPUTS]
    model = graph.build_model("chat", _add_head, extra_inputs=inputs, add_extra_embeddings=_add_feature_embeddings)
    output_directory.mkdir(parents=True, exist_ok=True)
    onnx.save(model, output_directory / NETWORK_FILENAME)
    network.tokenizer.save(str(output_directory / TOKENIZER_FILENAME), pretty=False)


def _add_feature_embeddings(graph: EncoderGraph) -> str:
    embeddings = (graph.add_node("Gather", graph.add_weight(f"{name}.weight"), name) for name in _FEATURE_INPUTS)
    return graph.add_node("Add", *embeddings)


def _add_head(graph: EncoderGraph, hidden_states: str) -> list[onnx.ValueInfoProto]:
    logits = graph.add_linear(hidden_states, "head")
    return [helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, "tokens", sum(OUTPUT_SIZES)])]
