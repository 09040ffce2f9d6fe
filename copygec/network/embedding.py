"""The one embedding table that the encoder, the decoder and the generator share."""

from fairseq.data import Dictionary
from torch import Tensor, nn

from copygec.network.dictionary import embedded_size


class SharedEmbedding(nn.Embedding):
    """Every copy slot reads as <unk>, so slots cost no parameters."""

    def __init__(self, dictionary: Dictionary, width: int) -> None:
        super().__init__(embedded_size(dictionary), width, padding_idx=dictionary.pad())
        self._unk = dictionary.unk()
        nn.init.normal_(self.weight, std=width**-0.5)
        nn.init.zeros_(self.weight[dictionary.pad()])

    def forward(self, tokens: Tensor) -> Tensor:
        return super().forward(tokens.masked_fill(tokens >= self.num_embeddings, self._unk))
