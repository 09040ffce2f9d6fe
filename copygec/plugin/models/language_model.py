"""A Transformer's decoder alone, under the same parameter names, for decoder pre-training."""

from argparse import Namespace
from typing import Any

from fairseq.data import Dictionary
from fairseq.models import FairseqLanguageModel
from fairseq.models.transformer import TransformerConfig, TransformerDecoderBase
from torch import Tensor

from copygec.network.checkpoint_format import Stamp
from copygec.network.embedding import SharedEmbedding


class DecoderLanguageModel(FairseqLanguageModel):
    def __init__(self, args: Namespace, dictionary: Dictionary) -> None:
        cfg = TransformerConfig.from_namespace(args)
        cfg.share_decoder_input_output_embed = True
        embedding = SharedEmbedding(dictionary, cfg.decoder.embed_dim)
        super().__init__(TransformerDecoderBase(cfg, dictionary, embedding, no_encoder_attn=True))
        self.stamp = Stamp(dictionary)

    def forward(self, src_tokens: Tensor, **_: Any) -> Any:
        return self.decoder(src_tokens)
