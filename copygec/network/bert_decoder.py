"""A decoder that generates through BERT's own masked-language head.

    p_gen = softmax(head(H[cursor] + W·decoder state))

W starts at zero, so from the first update the generator proposes what BERT would put at the cursor.
Without the cursor, the copy attention's mean of H takes the place of H[cursor].
"""

from argparse import Namespace
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.adapters import FrozenLinear, FrozenNorm
from copygec.network.bert_encoder import BertEmbedding
from copygec.network.bert_files import BertFiles
from copygec.network.cursor import states_at
from copygec.network.decoder import CopyDecoder, Output
from copygec.network.dictionary import Dictionary, embedded_size
from copygec.network.encoder import Encoded
from copygec.network.likeness import GeneratorLikeness
from copygec.network.window import Window

_DENSE = "cls.predictions.transform.dense"


class MaskedLanguageHead(nn.Module):
    def __init__(self, files: BertFiles, dictionary: Dictionary) -> None:
        super().__init__()
        ids = files.ids_for(dictionary)[: embedded_size(dictionary)]
        ids[0] = files.vocabulary["[UNK]"]  # <s> is read as [MASK], but never written.
        self.dense = FrozenLinear(
            partial(files.mapped, f"{_DENSE}.weight"), files[f"{_DENSE}.bias"], "float32"
        )
        self.norm = FrozenNorm(
            *files.affine("cls.predictions.transform.LayerNorm"), files.config["layer_norm_eps"]
        )
        vectors = partial(files.rows, "embeddings.word_embeddings.weight", ids)
        self.words = FrozenLinear(vectors, files.rows("cls.predictions.bias", ids), "float32")

    def forward(self, x: Tensor) -> Tensor:
        logits = self.words(self.norm(F.gelu(self.dense(x.flatten(0, -2)))))
        return logits.unflatten(0, x.shape[:-1])


class BertHeadDecoder(CopyDecoder):
    def __init__(
        self, args: Namespace, files: BertFiles, dictionary: Dictionary, embedding: BertEmbedding
    ) -> None:
        head = MaskedLanguageHead(files, dictionary)
        super().__init__(args, dictionary, embedding, cursor=args.bert_cursor, output_projection=head)
        self.likeness = (
            GeneratorLikeness(embedded_size(dictionary), self.embed_dim) if args.likeness else None
        )
        self.to_bert = nn.Linear(self.embed_dim, embedding.embedding_dim)
        nn.init.zeros_(self.to_bert.weight)
        nn.init.zeros_(self.to_bert.bias)

    def extract_features(
        self,
        history: Tensor,
        encoded: Encoded,
        window: Window | None = None,
        copied_rows: Tensor | None = None,
    ) -> Output:
        states, extra = super().extract_features(history, encoded, window, copied_rows)
        assert encoded.bert_states is not None
        if not self.cursor:
            attention = extra["copying"].log_attention.exp().to(encoded.bert_states.dtype)
            return attention @ encoded.bert_states + self.to_bert(states), extra
        position = extra["track"].position
        features = states_at(encoded.bert_states, position) + self.to_bert(states)
        if self.likeness:
            features = torch.cat([features, self.likeness.query(encoded.source, position, states)], 2)
        return features, extra

    def output_layer(self, features: Tensor) -> Tensor:
        if not self.likeness:
            return self.output_projection(features)
        cut = -self.likeness.width
        return self.output_projection(features[..., :cut]) + self.likeness.logits(features[..., cut:])
