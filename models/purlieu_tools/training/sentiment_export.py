"""Convert between a `SentimentNetwork` and the model directory that `SentimentModel` loads."""

from collections.abc import Sequence
from pathlib import Path

import onnx
from onnx import TensorProto, helper
from tokenizers import Tokenizer

from purlieu_models.sentiment.calibration import Calibration, save_calibrations
from purlieu_models.sentiment.labels import CONVENTIONS, Passage
from purlieu_models.sentiment.model import CALIBRATION_FILENAME, NETWORK_FILENAME, TOKENIZER_FILENAME
from purlieu_models.sentiment.tokenization import MENTION_CODE
from purlieu_tools.training.encoder_graph import (
    EncoderGraph,
    load_weights,
    measure_activation_ranges,
    read_encoder_config,
)
from purlieu_tools.training.network import OUTPUT_SHAPE, SentimentNetwork
from purlieu_tools.training.trainer import predict_probabilities


def export_network(network: SentimentNetwork, sample_passages: Sequence[Passage], output_directory: Path) -> None:
    """Write an int8 model with uncalibrated probabilities.

    Args:
        network: The trained network.
        sample_passages: A few hundred representative passages, which determine the activation scales.
        output_directory: Created if it doesn't exist.
    """
    activation_ranges = measure_activation_ranges(network, lambda: predict_probabilities(network, sample_passages))
    head_inputs = [
        helper.make_tensor_value_info("owners", TensorProto.INT64, ["rows"]),
        helper.make_tensor_value_info("distances", TensorProto.INT64, ["rows", "tokens"]),
    ]
    model = EncoderGraph(network, activation_ranges).build_model("sentiment", _add_head, extra_inputs=head_inputs)

    output_directory.mkdir(parents=True, exist_ok=True)
    onnx.save(model, output_directory / NETWORK_FILENAME)
    network.passage_tokenizer.tokenizer.save(str(output_directory / TOKENIZER_FILENAME), pretty=False)
    save_calibrations(output_directory / CALIBRATION_FILENAME, dict.fromkeys(CONVENTIONS, Calibration()))


def restore_network(model_directory: Path) -> SentimentNetwork:
    """Rebuild the torch network from an exported model. Its weights include the quantisation error."""
    model = onnx.load(model_directory / NETWORK_FILENAME)
    tokenizer = Tokenizer.from_file(str(model_directory / TOKENIZER_FILENAME))
    network = SentimentNetwork.from_config(read_encoder_config(model), tokenizer)
    load_weights(network, model)
    return network


def _add_head(graph: EncoderGraph, hidden_states: str) -> list[onnx.ValueInfoProto]:
    """Add the equivalent of `SentimentHead.forward`, in float32."""
    add_node, add_constant = graph.add_node, graph.add_constant

    mention_mask = add_node("Cast", add_node("Equal", "distances", add_constant(MENTION_CODE)), to=TensorProto.FLOAT)
    mention_weights = add_node("Div", mention_mask, add_node("ReduceSum", mention_mask, add_constant([1])))
    mention_weights = add_node("Unsqueeze", mention_weights, add_constant([1]))
    place_states = add_node("MatMul", mention_weights, add_node("Gather", hidden_states, "owners"))

    keys = add_node("Gather", graph.add_linear(hidden_states, "head.key"), "owners")
    keys = add_node("Add", keys, add_node("Gather", graph.add_weight("head.distance.weight"), "distances"))
    attention_inputs = add_node("Add", keys, graph.add_linear(place_states, "head.query"))
    attention_scores = graph.add_linear(add_node("Tanh", attention_inputs), "head.attention")
    attention_weights = add_node("Unsqueeze", add_node("Softmax", attention_scores, axis=1), add_constant([2, 4]))

    token_logits = add_node("Gather", graph.add_linear(hidden_states, "head.token_vote"), "owners")
    token_logits = add_node("Reshape", token_logits, add_constant([0, 0, *OUTPUT_SHAPE]))
    # CumSum adds in a fixed order. ReduceSum's order, and therefore its rounding, depends on the batch size.
    cumulative_logits = add_node("CumSum", add_node("Mul", attention_weights, token_logits), add_constant(1))
    pooled_logits = add_node("Gather", cumulative_logits, add_constant(-1), axis=1)

    place_logits = graph.add_linear(place_states, "head.own_vote")
    logits = add_node("Add", pooled_logits, add_node("Reshape", place_logits, add_constant([0, *OUTPUT_SHAPE])))
    return [helper.make_tensor_value_info(logits, TensorProto.FLOAT, ["rows", *OUTPUT_SHAPE])]
