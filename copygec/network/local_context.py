"""A convolution before each encoder layer.

Most errors show within two characters. Self-attention needs millions of sentences to learn to look at
its neighbours; a small model on a small budget is better off given that.
"""

import torch.nn.functional as F
from fairseq.models.transformer import TransformerConfig
from fairseq.modules.transformer_layer import TransformerEncoderLayerBase
from torch import Tensor, nn


class LocalContextLayer(TransformerEncoderLayerBase):
    def __init__(self, cfg: TransformerConfig, reach: int) -> None:
        super().__init__(cfg)
        width = cfg.encoder.embed_dim
        self.local_norm = nn.LayerNorm(width)
        self.local_filter = nn.Conv2d(width, width, (1, 2 * reach + 1), padding=(0, reach), groups=width)
        self.local_out = nn.Linear(width, width)

    def forward(self, x: Tensor, encoder_padding_mask: Tensor | None) -> Tensor:
        near = self.local_norm(x).transpose(0, 1)  # B × S × C
        if encoder_padding_mask is not None:
            near = near.masked_fill(encoder_padding_mask[..., None], 0)
        # As a channels-last image, a depthwise convolution runs several times faster on a CPU.
        near = self.local_filter(near.contiguous()[:, None].permute(0, 3, 1, 2))[:, :, 0].permute(2, 0, 1)
        return super().forward(x + self.dropout_module(self.local_out(F.silu(near))), encoder_padding_mask)
