"""A decoder that generates through BERT's own masked-language head.

    p_gen = softmax(head(H[cursor] + W·decoder state))

W starts at zero, so from the first update the generator proposes what BERT would put at the cursor.
"""

from typing import Any

import torch
import torch.nn.functional as F
from fairseq.data import Dictionary
from fairseq.models.transformer import TransformerConfig
from torch import Tensor, nn

from copygec.network.adapters import FrozenLinear, FrozenNorm
from copygec.network.bert_encoder import BertEmbedding
from copygec.network.bert_files import BertFiles
from copygec.network.cursor import states_at
from copygec.network.decoder import CopyDecoder, Encoded, Output
from copygec.network.dictionary import embedded_size
from copygec.network.likeness import GeneratorLikeness


class MaskedLanguageHead(nn.Module):
    def __init__(self, files: BertFiles, dictionary: Dictionary, embedding: BertEmbedding) -> None:
        super().__init__()
        size = embedded_size(dictionary)
        self.dense = FrozenLinear(*files.affine("cls.predictions.transform.dense"), "float32")
        self.norm = FrozenNorm(
            *files.affine("cls.predictions.transform.LayerNorm"), files.config["layer_norm_eps"]
        )
        bias = files["cls.predictions.bias"][files.ids_for(dictionary)[:size]]
        self.words = FrozenLinear(embedding.weight[:size], bias, "float32")

    def forward(self, x: Tensor) -> Tensor:
        logits = self.words(self.norm(F.gelu(self.dense(x.flatten(0, -2)))))
        return logits.unflatten(0, x.shape[:-1])


class BertHeadDecoder(CopyDecoder):
    def __init__(
        self,
        cfg: TransformerConfig,
        files: BertFiles,
        dictionary: Dictionary,
        embedding: BertEmbedding,
        coverage: bool = False,
        likeness: bool = False,
    ) -> None:
        head = MaskedLanguageHead(files, dictionary, embedding)
        super().__init__(cfg, dictionary, embedding, cursor=True, output_projection=head, coverage=coverage)
        self.likeness = GeneratorLikeness(embedded_size(dictionary), self.embed_dim) if likeness else None
        self.to_bert = nn.Linear(self.embed_dim, embedding.embedding_dim)
        nn.init.zeros_(self.to_bert.weight)
        nn.init.zeros_(self.to_bert.bias)

    def extract_features(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
        copied_rows: Tensor | None = None,
    ) -> Output:
        states, extra = super().extract_features(
            prev_output_tokens, encoder_out, incremental_state, copied_rows
        )
        position = extra["track"].position
        features = states_at(encoder_out["bert_states"][0], position) + self.to_bert(states)
        if self.likeness:
            query = self.likeness.query(encoder_out["src_tokens"][0], position, states)
            features = torch.cat([features, query], 2)
        return features, extra

    def output_layer(self, features: Tensor) -> Tensor:
        if not self.likeness:
            return self.output_projection(features)
        cut = -self.likeness.width
        return self.output_projection(features[..., :cut]) + self.likeness.logits(features[..., cut:])

    def upgrade_state_dict_named(self, state_dict: dict[str, Tensor], name: str) -> None:
        """fairseq's version looks for an output matrix among the saved weights, and ours is frozen."""
