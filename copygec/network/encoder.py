"""fairseq's encoder, which also hands the source's tokens on to be copied."""

from typing import Any

from fairseq.data import Dictionary
from fairseq.models.transformer import TransformerConfig, TransformerEncoderBase
from torch import Tensor, nn

from copygec.network.bigrams import Bigrams
from copygec.network.local_context import LocalContextLayer


class CopyEncoder(TransformerEncoderBase):
    def __init__(
        self,
        cfg: TransformerConfig,
        dictionary: Dictionary,
        embedding: nn.Embedding,
        local_context: int,
        bigrams: int = 0,
    ) -> None:
        self._local_context = local_context
        super().__init__(cfg, dictionary, embedding)
        self.bigrams = Bigrams(dictionary, bigrams, embedding.embedding_dim) if bigrams else None

    def build_encoder_layer(self, cfg: TransformerConfig) -> nn.Module:
        if self._local_context:
            return LocalContextLayer(cfg, self._local_context)
        return super().build_encoder_layer(cfg)

    def forward(
        self, src_tokens: Tensor, src_lengths: Tensor | None = None, **_: Any
    ) -> dict[str, list[Tensor]]:
        embedded = self.embed_tokens(src_tokens)
        if self.bigrams:
            embedded = embedded + self.bigrams(src_tokens) / self.embed_scale
        encoded = super().forward(src_tokens, src_lengths, token_embeddings=embedded)
        # Beam search reorders every list at every step, and nothing reads the embeddings.
        return {**encoded, "src_tokens": [src_tokens], "encoder_embedding": []}
