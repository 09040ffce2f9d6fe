"""The Transformer's decoder, with copying and, where asked for, the cursor."""

from argparse import Namespace
from typing import Any

import torch
from torch import Tensor, nn

from copygec.network.copying import CopyAttention
from copygec.network.coverage import Coverage, cover
from copygec.network.cursor import Cursor, Track, follow, states_at
from copygec.network.dictionary import Dictionary
from copygec.network.embedding import places, position_table
from copygec.network.encoder import Encoded
from copygec.network.layers import DecoderLayer, Stack
from copygec.network.sentence_copying import without_source_attention
from copygec.network.window import Cache, Window

Output = tuple[Tensor, dict[str, Any]]


class CopyDecoder(nn.Module):
    """The arguments of `forward` have fairseq's names, since its search passes them by keyword."""

    def __init__(
        self,
        args: Namespace,
        dictionary: Dictionary,
        embedding: Any,
        cursor: bool,
        output_projection: nn.Module | None = None,
    ) -> None:
        """Without an `output_projection`, the generator's matrix is the `embedding`."""
        super().__init__()
        width = self.embed_dim = args.decoder_embed_dim
        self.dictionary, self.padding_idx, self.longest = (
            dictionary,
            dictionary.pad(),
            args.max_target_positions,
        )
        self.register_buffer("version", torch.tensor([3.0]))  # Checkpoints have it, from fairseq.
        self.embed_tokens = embedding
        self.embed_scale = 1.0 if args.no_scale_embedding else width**0.5
        if args.quant_noise_pq:  # Never used, but a checkpoint of that flag has it.
            self.quant_noise = nn.Linear(width, width, bias=False)
        self.project_in_dim: nn.Module = nn.Identity()
        if embedding.embedding_dim != width:
            self.project_in_dim = nn.Linear(embedding.embedding_dim, width, bias=False)
            nn.init.xavier_uniform_(self.project_in_dim.weight)
        self.embed_positions = (
            None
            if args.no_token_positional_embeddings
            else position_table(width, self.longest, self.padding_idx, args.decoder_learned_pos)
        )
        self.layernorm_embedding = nn.LayerNorm(width) if args.layernorm_embedding else nn.Identity()
        self.dropout = nn.Dropout(args.dropout)
        self.layers = Stack((DecoderLayer(args) for _ in range(args.decoder_layers)), args.decoder_layerdrop)
        has_final_norm = args.decoder_normalize_before and not getattr(args, "no_decoder_final_norm", False)
        self.layer_norm = nn.LayerNorm(width) if has_final_norm else nn.Identity()
        if output_projection is None:
            output_projection = nn.Linear(width, embedding.num_embeddings, bias=False)
            output_projection.weight = embedding.weight
        self.output_projection = output_projection
        self.copy_attention = CopyAttention(width, self.padding_idx)
        self.copies = getattr(args, "copying", True)
        self.cursor = Cursor(width) if cursor else None
        self.coverage = Coverage(width) if cursor and args.coverage else None

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: Cache | None = None,
        copied_rows: Tensor | None = None,
        generable: Tensor | None = None,
    ) -> Output:
        """The generator's logits, B × T × V, and the `copying` that `get_normalized_probs` mixes in.

        Given `generable`, B × T, the logits are a row for each of its places alone. Given an
        `incremental_state`, T is 1: the last step.
        """
        count, length = prev_output_tokens.shape
        last = prev_output_tokens.new_full((count, 1), length - 1)
        window = None if incremental_state is None else Window(last, length, incremental_state)
        features, extra = self.extract_features(prev_output_tokens, encoder_out, window, copied_rows)
        extra["attn"] = [extra["copying"].log_attention.exp()]
        return self.output_layer(features if generable is None else features[generable]), extra

    def extract_features(
        self,
        history: Tensor,
        encoded: Encoded,
        window: Window | None = None,
        copied_rows: Tensor | None = None,
    ) -> Output:
        """What the generator reads at each step of `history`, or of `window` alone."""
        source, is_pad, memory = encoded.source, encoded.is_pad, encoded.states
        x = self._embed(history, window)  # B × T × C
        track = self._track(source, history, window) if self.cursor else None
        if self.cursor and track:
            x = x + self.cursor.describe(track, memory, is_pad)
        covered = cover(source, history, track.position, is_pad, window) if self.coverage and track else None
        if self.coverage and covered:
            x = x + self.coverage.describe(covered, memory)
        x = self.dropout(x)
        for layer in self.layers.drawn():
            y = layer(x, memory, is_pad, window)
            x = y if copied_rows is None else without_source_attention(layer, x, y, copied_rows)
        states = self.layer_norm(x)
        score_bias: Tensor | float = 0.0
        gate_bias: Tensor | float = 0.0
        if self.cursor and track:
            score_bias, gate_bias = self.cursor.biases(track, states, source.size(1))
        if self.coverage and covered:
            score_bias = score_bias + self.coverage.bias(covered, states)
        copying = self.copy_attention(states, memory, source, score_bias, gate_bias)
        if not self.copies:
            copying = copying.shut()
        return states, {"copying": copying, "track": track}

    def output_layer(self, features: Tensor) -> Tensor:
        return self.output_projection(features)

    def get_normalized_probs(self, net_output: Output, log_probs: bool, sample: Any = None) -> Tensor:
        logits, extra = net_output
        probabilities = extra["copying"].probabilities(logits, len(self.dictionary))
        return probabilities.log() if log_probs else probabilities

    def _embed(self, history: Tensor, window: Window | None) -> Tensor:
        tokens, where = history, places(history, self.padding_idx)
        if window:
            tokens, where = window.pick(tokens), window.pick(where)
        x = self.project_in_dim(self.embed_scale * self.embed_tokens(tokens))
        if self.embed_positions:
            x = x + self.embed_positions(where).to(x.dtype)
        return self.layernorm_embedding(x)

    def _track(self, source: Tensor, history: Tensor, window: Window | None) -> Track:
        if window is None:
            return follow(source, history, self.padding_idx)
        cache, start, before = window.cache, window.steps[:, :1], None
        if (self, "distances") in cache:
            before = states_at(cache[self, "distances"], start - 1 - cache[self, "start"])[:, 0]
        track = follow(source, window.pick(history), self.padding_idx, before)
        cache[self, "distances"], cache[self, "start"] = track.distances, start
        return track
