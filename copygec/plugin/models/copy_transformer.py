"""`copy_transformer`: the copy-augmented Transformer, and its named sizes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from fairseq.data import Dictionary
from fairseq.models import register_model, register_model_architecture
from fairseq.models.transformer import TransformerConfig, TransformerModel, base_architecture
from fairseq.tasks import FairseqTask
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.network.checkpoint_format import Stamp
from copygec.network.decoder import CopyDecoder, Output
from copygec.network.embedding import SharedEmbedding
from copygec.network.encoder import CopyEncoder


@register_model("copy_transformer")
class CopyTransformer(TransformerModel):
    def __init__(self, args: Namespace, encoder: nn.Module, decoder: CopyDecoder) -> None:
        super().__init__(args, encoder, decoder)
        self.labeller = nn.Linear(decoder.embed_dim, 1)
        self.stamp = Stamp(decoder.dictionary)

    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        super().add_args(parser)
        add_coverage_flag(parser)
        parser.add_argument(
            "--cursor", action=BooleanOptionalAction, help="tell the decoder how far through the source it is"
        )
        parser.add_argument(
            "--local-context",
            type=int,
            metavar="N",
            help="convolve N characters each way in each encoder layer",
        )
        parser.add_argument(
            "--bigrams",
            type=int,
            metavar="N",
            help="give the encoder a table of N common pairs of characters",
        )

    @classmethod
    def build_model(cls, args: Namespace, task: FairseqTask) -> "CopyTransformer":
        with as_one_line():
            if task.source_dictionary != task.target_dictionary:
                raise InputError(
                    "copying needs one dictionary; run fairseq-preprocess with --joined-dictionary"
                )
            return cls.assemble(args, task.target_dictionary)

    @classmethod
    def assemble(cls, args: Namespace, dictionary: Dictionary) -> "CopyTransformer":
        if not args.encoder_embed_dim == args.decoder_embed_dim == int(args.decoder_output_dim):
            raise InputError("the embeddings are tied, so the encoder and decoder need one --*-embed-dim")
        if args.adaptive_softmax_cutoff:
            raise InputError("copying can't be mixed with --adaptive-softmax-cutoff")
        args.share_decoder_input_output_embed = True
        cfg = TransformerConfig.from_namespace(args)
        embedding = SharedEmbedding(dictionary, args.encoder_embed_dim)
        encoder = CopyEncoder(cfg, dictionary, embedding, args.local_context, args.bigrams)
        return cls(
            args, encoder, CopyDecoder(cfg, dictionary, embedding, args.cursor, coverage=args.coverage)
        )

    def forward(
        self,
        src_tokens: Tensor,
        src_lengths: Tensor,
        prev_output_tokens: Tensor,
        copied_rows: Tensor | None = None,
        generable: Tensor | None = None,
    ) -> Output:
        encoded = self.encoder(src_tokens, src_lengths)
        logits, extra = self.decoder(
            prev_output_tokens, encoded, copied_rows=copied_rows, generable=generable
        )
        labels = self.labeller(encoded["encoder_out"][0]).squeeze(2).T.float()  # B × S
        # Distributed training needs a gradient for every parameter, even under a criterion with no labels.
        copying = extra["copying"]._replace(gate=extra["copying"].gate + 0 * labels[:, -1:])
        return logits, {**extra, "copying": copying, "labels": labels}

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        with as_one_line():
            return super().load_state_dict(*args, **kwargs)


def add_coverage_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--coverage",
        action=BooleanOptionalAction,
        help="with the cursor, tell the decoder what it has skipped",
    )


def set_defaults(args: Namespace, **defaults: object) -> None:
    for name, value in defaults.items():
        if getattr(args, name, None) is None:
            setattr(args, name, value)


@register_model_architecture("copy_transformer", "copy_transformer")
def paper(args: Namespace) -> None:
    set_defaults(args, encoder_ffn_embed_dim=4096, dropout=0.2, cursor=False, local_context=0, bigrams=0)
    set_defaults(args, share_all_embeddings=True, max_source_positions=1024, max_target_positions=1024)
    set_defaults(args, coverage=False)
    base_architecture(args)


@register_model_architecture("copy_transformer", "copy_transformer_small")
def small(args: Namespace) -> None:
    """A deep encoder and a shallow decoder, which suits the draft-and-verify search."""
    set_defaults(args, encoder_embed_dim=192, encoder_ffn_embed_dim=512, encoder_layers=4, decoder_layers=1)
    set_defaults(args, encoder_attention_heads=4, decoder_attention_heads=4, dropout=0.1)
    set_defaults(
        args, encoder_normalize_before=True, decoder_normalize_before=True, cursor=True, local_context=2
    )
    paper(args)


@register_model_architecture("copy_transformer", "copy_transformer_tiny")
def tiny(args: Namespace) -> None:
    """For trying out a recipe in seconds."""
    set_defaults(args, encoder_embed_dim=64, encoder_ffn_embed_dim=128, encoder_layers=1)
    small(args)
