"""fairseq's decoder layers, with copying and, where asked for, the cursor."""

from typing import Any

from fairseq.data import Dictionary
from fairseq.models.transformer import TransformerConfig, TransformerDecoderBase
from torch import Tensor, nn

from copygec.network.copying import CopyAttention
from copygec.network.coverage import Coverage, cover
from copygec.network.cursor import Cursor, Track, follow
from copygec.network.sentence_copying import without_source_attention

Encoded = dict[str, list[Tensor]]
Output = tuple[Tensor, dict[str, Any]]


class CopyDecoder(TransformerDecoderBase):
    def __init__(
        self,
        cfg: TransformerConfig,
        dictionary: Dictionary,
        embedding: nn.Module,
        cursor: bool,
        output_projection: nn.Module | None = None,
        coverage: bool = False,
    ) -> None:
        super().__init__(cfg, dictionary, embedding, output_projection=output_projection)
        self.copy_attention = CopyAttention(self.embed_dim, self.padding_idx)
        self.cursor = Cursor(self.embed_dim) if cursor else None
        self.coverage = Coverage(self.embed_dim) if cursor and coverage else None

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
        copied_rows: Tensor | None = None,
        generable: Tensor | None = None,
    ) -> Output:
        """The generator's logits, B × T × V, and the `copying` that `get_normalized_probs` mixes in.

        Given `generable`, B × T, the logits are a row for each of its places alone.
        """
        features, extra = self.extract_features(
            prev_output_tokens, encoder_out, incremental_state, copied_rows
        )
        return self.output_layer(features if generable is None else features[generable]), extra

    def extract_features(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
        copied_rows: Tensor | None = None,
    ) -> Output:
        source, is_pad = encoder_out["src_tokens"][0], encoder_out["encoder_padding_mask"][0]
        encoder_states = encoder_out["encoder_out"][0]  # S × B × C
        memory = encoder_states.transpose(0, 1)
        x = self._embed(prev_output_tokens, incremental_state)  # B × T × C
        track = self._track(source, prev_output_tokens, incremental_state) if self.cursor else None
        if self.cursor and track:
            x = x + self.cursor.describe(track, memory, is_pad)
        covered = (
            cover(source, prev_output_tokens, track.position, is_pad) if self.coverage and track else None
        )
        if self.coverage and covered:
            x = x + self.coverage.describe(covered, memory)
        x = self.dropout_module(x).transpose(0, 1)
        # Targets are padded on the right, so this mask also hides the padding.
        future_mask = self.buffered_future_mask(x) if incremental_state is None else None
        for layer in self.layers:
            y, _, _ = layer(x, encoder_states, is_pad, incremental_state, self_attn_mask=future_mask)
            x = y if copied_rows is None else without_source_attention(layer, x, y, copied_rows, future_mask)
        states = (self.layer_norm(x) if self.layer_norm else x).transpose(0, 1)
        biases = self.cursor.biases(track, states, source.size(1)) if self.cursor and track else (0.0, 0.0)
        if self.coverage and covered:
            biases = biases[0] + self.coverage.bias(covered, states), biases[1]
        copying = self.copy_attention(states, memory, source, *biases)
        return states, {"attn": [copying.log_attention.exp()], "copying": copying, "track": track}

    def _embed(self, tokens: Tensor, incremental_state: dict[str, Any] | None) -> Tensor:
        x = self.embed_scale * self.embed_tokens(tokens if incremental_state is None else tokens[:, -1:])
        if self.project_in_dim:
            x = self.project_in_dim(x)
        if self.embed_positions:
            x = x + self.embed_positions(tokens, incremental_state=incremental_state)
        return self.layernorm_embedding(x) if self.layernorm_embedding else x

    def _track(self, source: Tensor, output: Tensor, incremental_state: dict[str, Any] | None) -> Track:
        if incremental_state is None:
            return follow(source, output, self.padding_idx)
        saved = self.get_incremental_state(incremental_state, "cursor") or {}
        track = follow(source, output[:, -1:], self.padding_idx, saved.get("distances"))
        self.set_incremental_state(incremental_state, "cursor", {"distances": track.distances})
        return track

    def reorder_incremental_state(self, incremental_state: dict[str, Any], new_order: Tensor) -> None:
        if saved := self.get_incremental_state(incremental_state, "cursor"):
            saved["distances"] = saved["distances"].index_select(0, new_order)

    def get_normalized_probs(self, net_output: Output, log_probs: bool, sample: Any = None) -> Tensor:
        logits, extra = net_output
        probabilities = extra["copying"].probabilities(logits, len(self.dictionary))
        return probabilities.log() if log_probs else probabilities
