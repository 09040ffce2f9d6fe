"""Sentence copying: a correct pair is decoded without the encoder–decoder attention.

The generator then knows nothing of the source, so the model learns to trust the copy attention, with a
high α, where a sentence needs no change.
"""

from torch import Tensor, nn


def without_source_attention(
    layer: nn.Module, layer_input: Tensor, layer_output: Tensor, rows: Tensor
) -> Tensor:
    """`layer_output` (B × T × C), with the sentences that `rows` marks run again without the source."""
    if not rows.any():
        return layer_output
    return layer_output.index_copy(0, rows.nonzero().flatten(), layer(layer_input[rows], None, None))
