"""A convolution before each encoder layer.

Most errors show within two characters. Self-attention needs millions of sentences to learn to look at
its neighbours; a small model on a small budget is better off given that.
"""

from argparse import Namespace

import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.layers import EncoderLayer


class LocalContextLayer(EncoderLayer):
    def __init__(self, args: Namespace) -> None:
        super().__init__(args)
        width, reach = args.encoder_embed_dim, args.local_context
        self.local_norm = nn.LayerNorm(width)
        self.local_filter = nn.Conv2d(width, width, (1, 2 * reach + 1), padding=(0, reach), groups=width)
        self.local_out = nn.Linear(width, width)

    def forward(self, x: Tensor, is_pad: Tensor) -> Tensor:
        near = self.local_norm(x).masked_fill(is_pad[..., None], 0)
        # As a channels-last image, a depthwise convolution runs several times faster on a CPU.
        near = self.local_filter(near[:, None].permute(0, 3, 1, 2))[:, :, 0].transpose(1, 2)
        return super().forward(x + self.dropout(self.local_out(F.silu(near))), is_pad)
