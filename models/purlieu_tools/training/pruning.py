"""Remove layers and feed-forward neurons from a BERT encoder. The result needs more training to recover."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from purlieu_tools.training.network import SentimentNetwork


@torch.no_grad()
def prune_network(
    network: SentimentNetwork, layer_indices: Sequence[int], neuron_count: int, run_batches: Callable[[], object]
) -> None:
    """Keep the layers at `layer_indices`, and the `neuron_count` feed-forward neurons that contribute most to each.

    Args:
        network: The network to modify in place.
        layer_indices: The layers to keep, in ascending order.
        neuron_count: The new intermediate size.
        run_batches: Runs `network` on representative inputs, to measure each neuron's contribution.
    """
    layers = nn.ModuleList(network.encoder.encoder.layer[index] for index in layer_indices)
    projections = [layer.output.dense for layer in layers]
    deviations = {projection: projection.weight.new_zeros(projection.in_features) for projection in projections}

    def record_deviation(projection: nn.Module, inputs: tuple[Tensor]) -> None:
        deviations[projection] += inputs[0].flatten(0, 1).float().std(0)

    handles = [projection.register_forward_pre_hook(record_deviation) for projection in projections]
    run_batches()
    for handle in handles:
        handle.remove()

    for layer in layers:
        expansion, projection = layer.intermediate.dense, layer.output.dense
        neurons = (deviations[projection] * projection.weight.norm(dim=0)).topk(neuron_count).indices
        expansion.weight = nn.Parameter(expansion.weight[neurons])
        expansion.bias = nn.Parameter(expansion.bias[neurons])
        projection.weight = nn.Parameter(projection.weight[:, neurons].contiguous())
        expansion.out_features = projection.in_features = neuron_count
    network.encoder.encoder.layer = layers
    network.encoder.config.num_hidden_layers = len(layers)
    network.encoder.config.intermediate_size = neuron_count
