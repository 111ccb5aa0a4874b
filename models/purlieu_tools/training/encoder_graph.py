"""Write a BERT encoder and a task head as an int8 ONNX graph of ONNX Runtime's fused operators.

To export a network, call `measure_activation_ranges`, pass the result to `EncoderGraph`, and call `build_model`.

- Activation scales are static, so an input's result doesn't depend on its batch.
- The graph has no attention mask: the sequences of one batch must have the same length, with no padding.
- Initialisers keep their torch names, so `load_weights` can restore the network for fine-tuning.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

TOKEN_IDS_INPUT = "ids"
"""The name of the graph's int64 input of shape (batch, tokens)."""
# Linear weights use 7 bits: without VNNI, x86 sums pairs of products in 16 bits, which 8-bit weights would overflow.
MAX_LINEAR_WEIGHT = 63
MAX_EMBEDDING_WEIGHT = 127

_SCALE_SUFFIX = ".scale"
_CONFIG_PROPERTY = "config"
_CONTRIB_DOMAIN = "com.microsoft"
_CONTRIB_OPERATORS = {"QAttention", "MatMulIntegerToFloat", "SkipLayerNormalization", "Gelu"}

type ActivationRanges = Mapping[str, tuple[float, float]]
"""The minimum and maximum input of each linear layer, by module name."""

type HeadHook = Callable[[EncoderGraph, str], Sequence[onnx.ValueInfoProto]]
"""Adds a head on the named hidden states, of shape (batch, tokens, hidden size), and returns the graph's outputs."""

type EmbeddingHook = Callable[[EncoderGraph], str]
"""Adds a tensor of shape (batch, tokens, hidden size) to sum with the word embeddings, and returns its name."""


class EncoderGraph:
    """Builds the graph of one network. Each `add_` method appends to the graph and returns its output's name."""

    def __init__(
        self, network: torch.nn.Module, activation_ranges: ActivationRanges, encoder_name: str = "encoder"
    ) -> None:
        """Prepare to export `network`, whose submodule `encoder_name` is a Hugging Face `BertModel`."""
        self._weights = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
        self._activation_ranges = activation_ranges
        self._encoder_name = encoder_name
        self._config: Any = network.get_submodule(encoder_name).config
        self._nodes: list[onnx.NodeProto] = []
        self._initializers: dict[str, TensorProto] = {}

    def build_model(
        self,
        name: str,
        add_head: HeadHook,
        *,
        extra_inputs: Sequence[onnx.ValueInfoProto] = (),
        add_extra_embeddings: EmbeddingHook | None = None,
    ) -> onnx.ModelProto:
        """Return the complete model, with the encoder's configuration in its metadata. Call this once.

        Args:
            name: The graph's name.
            add_head: Adds the task head.
            extra_inputs: The inputs that the hooks read, besides `TOKEN_IDS_INPUT`.
            add_extra_embeddings: Adds per-token feature embeddings. The equivalent in torch is to pass the sum of
                these and the word embeddings as `inputs_embeds`.
        """
        hidden_states = self._add_embeddings(f"{self._encoder_name}.embeddings", add_extra_embeddings)
        for index in range(self._config.num_hidden_layers):
            hidden_states = self._add_layer(hidden_states, f"{self._encoder_name}.encoder.layer.{index}")
        outputs = add_head(self, hidden_states)

        token_ids = helper.make_tensor_value_info(TOKEN_IDS_INPUT, TensorProto.INT64, ["passages", "tokens"])
        initializers = list(self._initializers.values())
        graph = helper.make_graph(self._nodes, name, [token_ids, *extra_inputs], outputs, initializers)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_CONTRIB_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        helper.set_model_props(model, {_CONFIG_PROPERTY: self._config.to_json_string()})
        return model

    def add_node(self, operator: str, *inputs: str, output_name: str | None = None, **attributes: Any) -> str:
        """Add a single-output node. An empty string in `inputs` omits an optional input."""
        output_name = output_name or f"{operator}{len(self._nodes)}"
        domain = _CONTRIB_DOMAIN if operator in _CONTRIB_OPERATORS else None
        self._nodes.append(helper.make_node(operator, inputs, [output_name], domain=domain, **attributes))
        return output_name

    def add_constant(self, value: Any, name: str | None = None) -> str:
        """Add `value` as an initialiser. Python ints become int64 and floats float64, so pass `np.float32` values."""
        name = name or f"constant{len(self._initializers)}"
        self._initializers[name] = numpy_helper.from_array(np.asarray(value), name)
        return name

    def add_weight(self, weight_name: str) -> str:
        """Add one entry of the network's state dict, unquantised."""
        return self.add_constant(self._weights[weight_name], weight_name)

    def add_linear(self, inputs: str, module_name: str) -> str:
        """Apply the `nn.Linear` called `module_name` in float32."""
        weight = self.add_node("Transpose", self.add_weight(f"{module_name}.weight"))
        product = self.add_node("MatMul", inputs, weight)
        return self.add_node("Add", product, self.add_weight(f"{module_name}.bias"))

    def add_quantized_linear(self, inputs: str, module_name: str) -> str:
        """Apply the `nn.Linear` called `module_name` in int8, with a float32 output."""
        quantized_inputs, input_scale, zero_point = self._quantize_activations(inputs, module_name)
        weight, weight_scales = self._quantize_weight(f"{module_name}.weight")
        weight = self.add_node("Transpose", weight)
        bias = self.add_weight(f"{module_name}.bias")
        return self.add_node(
            "MatMulIntegerToFloat", quantized_inputs, weight, input_scale, weight_scales, zero_point, "", bias
        )

    def _add_embeddings(self, module_name: str, add_extra_embeddings: EmbeddingHook | None) -> str:
        table, table_scales = self._quantize_weight(f"{module_name}.word_embeddings.weight", MAX_EMBEDDING_WEIGHT)
        words = self.add_node("Cast", self.add_node("Gather", table, TOKEN_IDS_INPUT), to=TensorProto.FLOAT)
        word_scales = self.add_node("Gather", table_scales, TOKEN_IDS_INPUT)
        words = self.add_node("Mul", words, self.add_node("Unsqueeze", word_scales, self.add_constant([2])))
        if add_extra_embeddings is not None:
            words = self.add_node("Add", words, add_extra_embeddings(self))

        token_count = self.add_node("Shape", TOKEN_IDS_INPUT, start=1)
        position_table = self.add_weight(f"{module_name}.position_embeddings.weight")
        positions = self.add_node("Slice", position_table, self.add_constant([0]), token_count)
        token_type_table = self.add_weight(f"{module_name}.token_type_embeddings.weight")
        token_type = self.add_node("Gather", token_type_table, self.add_constant(0))
        embeddings = self.add_node("Add", words, self.add_node("Add", positions, token_type))
        norm_weights = self._add_layer_norm_weights(module_name)
        return self.add_node("LayerNormalization", embeddings, *norm_weights, epsilon=self._config.layer_norm_eps)

    def _add_layer(self, hidden_states: str, module_name: str) -> str:
        context = self._add_self_attention(hidden_states, f"{module_name}.attention.self")
        hidden_states = self._add_residual_output(context, hidden_states, f"{module_name}.attention.output")
        intermediate = self.add_quantized_linear(hidden_states, f"{module_name}.intermediate.dense")
        return self._add_residual_output(self.add_node("Gelu", intermediate), hidden_states, f"{module_name}.output")

    def _add_self_attention(self, hidden_states: str, module_name: str) -> str:
        projections = [f"{module_name}.{projection}" for projection in ("query", "key", "value")]
        weights, scales = zip(*(self._quantize_weight(f"{name}.weight") for name in projections), strict=True)
        # The three projections have the same input, and therefore the same activation range.
        quantized_inputs, input_scale, zero_point = self._quantize_activations(hidden_states, projections[0])
        weight = self.add_node("Transpose", self.add_node("Concat", *weights, axis=0))
        bias = self.add_node("Concat", *(self.add_weight(f"{name}.bias") for name in projections), axis=0)
        weight_scales = self.add_node("Concat", *scales, axis=0)
        inputs = (quantized_inputs, weight, bias, input_scale, weight_scales, "", zero_point)
        return self.add_node("QAttention", *inputs, num_heads=self._config.num_attention_heads)

    def _add_residual_output(self, inputs: str, residual: str, module_name: str) -> str:
        """Add LayerNorm(dense(`inputs`) + `residual`)."""
        projected = self.add_quantized_linear(inputs, f"{module_name}.dense")
        norm_weights = self._add_layer_norm_weights(module_name)
        epsilon = self._config.layer_norm_eps
        return self.add_node("SkipLayerNormalization", projected, residual, *norm_weights, epsilon=epsilon)

    def _add_layer_norm_weights(self, module_name: str) -> tuple[str, str]:
        return self.add_weight(f"{module_name}.LayerNorm.weight"), self.add_weight(f"{module_name}.LayerNorm.bias")

    def _quantize_activations(self, inputs: str, module_name: str) -> tuple[str, str, str]:
        """Quantise the input of `module_name` to uint8. Return the names of the result, its scale and zero point."""
        minimum, maximum = self._activation_ranges[module_name]
        step = (maximum - minimum) / 255
        scale = self.add_constant(np.float32(step))
        zero_point = self.add_constant(np.uint8(round(-minimum / step)))
        return self.add_node("QuantizeLinear", inputs, scale, zero_point), scale, zero_point

    def _quantize_weight(self, weight_name: str, max_magnitude: int = MAX_LINEAR_WEIGHT) -> tuple[str, str]:
        """Quantise a matrix symmetrically by row. Return the names of the int8 matrix and of its row scales."""
        weight = self._weights[weight_name]
        scales = np.abs(weight).max(axis=1).clip(1e-8) / np.float32(max_magnitude)
        quantized = np.round(weight / scales[:, None]).astype(np.int8)
        return self.add_constant(quantized, weight_name), self.add_constant(scales, weight_name + _SCALE_SUFFIX)


def measure_activation_ranges(network: torch.nn.Module, run_batches: Callable[[], object]) -> ActivationRanges:
    """Return each linear layer's input range: the median over batches of its minimum and maximum, extended to 0.

    Args:
        network: The network to observe.
        run_batches: Runs `network`, in evaluation mode, on a few hundred representative inputs.
    """
    names_by_layer = {module: name for name, module in network.named_modules() if isinstance(module, torch.nn.Linear)}
    batch_ranges = defaultdict(list)

    def record_range(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        batch_ranges[names_by_layer[layer]].append((min(inputs[0].min().item(), 0), max(inputs[0].max().item(), 0)))

    handles = [layer.register_forward_pre_hook(record_range) for layer in names_by_layer]
    try:
        run_batches()
    finally:
        for handle in handles:
            handle.remove()
    return {name: tuple(np.median(ranges, axis=0)) for name, ranges in batch_ranges.items()}


def read_encoder_config(model: onnx.ModelProto) -> dict[str, Any]:
    """Return the Hugging Face configuration that `EncoderGraph.build_model` stored in `model`."""
    properties = {entry.key: entry.value for entry in model.metadata_props}
    return json.loads(properties[_CONFIG_PROPERTY])


def load_weights(network: torch.nn.Module, model: onnx.ModelProto) -> None:
    """Overwrite the weights of `network` with the dequantised initialisers of `model`.

    Raises:
        KeyError: If `network` has a weight that was not exported.
    """
    initializers = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    for name, tensor in network.state_dict().items():
        weight = initializers[name]
        if (scales := initializers.get(name + _SCALE_SUFFIX)) is not None:
            weight = weight * scales[:, None]
        tensor.copy_(torch.tensor(weight))
