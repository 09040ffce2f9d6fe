"""A pretrained BERT as the encoder."""

from argparse import Namespace
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.adapters import FrozenNorm
from copygec.network.bert import BertLayer, Packing
from copygec.network.bert_files import BertFiles
from copygec.network.dictionary import Dictionary, embedded_size
from copygec.network.encoder import Encoded
from copygec.network.likeness import SourceLikeness


class BertEmbedding(nn.Module):
    """BERT's frozen vectors, in the order of our dictionary."""

    weight: Tensor

    def __init__(self, files: BertFiles, dictionary: Dictionary) -> None:
        super().__init__()
        vectors = files.rows("embeddings.word_embeddings.weight", files.ids_for(dictionary))
        self.register_buffer("weight", vectors, persistent=False)
        self.embedding_dim = vectors.size(1)
        self.padding_idx = dictionary.pad()

    def forward(self, tokens: Tensor) -> Tensor:
        return F.embedding(tokens, self.weight)


class BertEncoder(nn.Module):
    opening: Tensor
    positions: Tensor

    def __init__(
        self, args: Namespace, files: BertFiles, dictionary: Dictionary, embedding: BertEmbedding
    ) -> None:
        super().__init__()
        self.dictionary = dictionary
        self.embed_tokens = embedding
        opening = files.rows("embeddings.word_embeddings.weight", torch.tensor([files.vocabulary["[CLS]"]]))
        positions = (
            files["embeddings.position_embeddings.weight"]
            + files["embeddings.token_type_embeddings.weight"][0]
        )
        self.register_buffer("opening", opening, persistent=False)
        self.register_buffer("positions", positions, persistent=False)
        self.longest = len(positions) - 1
        self.embedding_norm = FrozenNorm(
            *files.affine("embeddings.LayerNorm"), files.config["layer_norm_eps"]
        )
        depth = files.config["num_hidden_layers"]
        self.layers = nn.ModuleList(
            BertLayer(files, i, args.bert_precision, i >= depth - args.bert_trained_layers, args.adapter_rank)
            for i in range(depth)
        )
        self.project = nn.Linear(embedding.embedding_dim, args.decoder_embed_dim)
        self.likeness = (
            SourceLikeness(embedded_size(dictionary), embedding.embedding_dim) if args.likeness else None
        )

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None, **_: Any) -> Encoded:
        is_pad = src_tokens == self.dictionary.pad()
        is_real = F.pad(~is_pad, (1, 0), value=True)  # [CLS] goes first; our end mark is [SEP].
        packing = Packing(is_real)
        x = torch.cat([self.opening.expand(len(src_tokens), 1, -1), self.embed_tokens(src_tokens)], 1)
        x = self.embedding_norm(packing.pack(x) + self.positions[packing.pack(is_real.cumsum(1) - 1)])
        if self.likeness:
            x = x + packing.pack(F.pad(self.likeness(src_tokens), (0, 0, 1, 0)))
        for layer in self.layers:
            x = layer(x, packing)
        states = packing.unpack(x)[:, 1:]  # B × S × BERT's width
        return Encoded(src_tokens, is_pad, self.project(states), states)
