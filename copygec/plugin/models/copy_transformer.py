"""`copy_transformer`: the copy-augmented Transformer, and its named sizes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from fairseq.models import register_model, register_model_architecture
from fairseq.models.transformer import TransformerModel, base_architecture
from fairseq.tasks import FairseqTask
from torch import nn

from copygec.errors import InputError, as_one_line
from copygec.network.dictionary import Dictionary
from copygec.network.model import OPTIONAL_PARTS, CopyNetwork, copy_transformer, frozen_parts
from copygec.plugin.models.warm_start import saved_architecture, starting_checkpoint
from copygec.plugin.models.wrapping import Decoder, Encoder, apply_training_flags, wrap
from copygec.plugin.optimisers.muon import mark_tables


@register_model("copy_transformer")
class CopyTransformer(TransformerModel):
    """A `CopyNetwork`'s own parts, under the same names, as a model of fairseq's."""

    def __init__(self, network: CopyNetwork) -> None:
        super().__init__(network.args, wrap(network.encoder, Encoder), wrap(network.decoder, Decoder))
        self.labeller = network.labeller
        self.stamp = network.stamp

    forward = CopyNetwork.forward

    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        super().add_args(parser)
        add_decoder_flags(parser)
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
            if getattr(args, "base_layers", 0):
                raise InputError("copying can't be mixed with --base-layers")
            model = cls.assemble(args, task.target_dictionary)
        args.built_by = cls.__module__.partition(".")[0]  # The corrector can't run a subclass's code.
        apply_training_flags(model, args)
        mark_tables(model, args)
        return model

    @classmethod
    def assemble(cls, args: Namespace, dictionary: Dictionary) -> "CopyTransformer":
        return cls(copy_transformer(args, dictionary))

    def make_generation_fast_(self, retain_dropout: bool = False, **kwargs: Any) -> None:
        for part in frozen_parts(self):
            part.fold()
        super().make_generation_fast_(**kwargs)
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.train(retain_dropout)

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        with as_one_line():
            return super().load_state_dict(*args, **kwargs)


def add_decoder_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--copying", action=BooleanOptionalAction, help="--no-copying holds α at 0, for an ablation"
    )
    parser.add_argument(
        "--coverage",
        action=BooleanOptionalAction,
        help="with the cursor, tell the decoder what it has skipped",
    )


def set_defaults(args: Namespace, **defaults: object) -> None:
    """Fill in what the user left out: from the checkpoint that training starts from, or from `defaults`."""
    if start := _start(args):
        with as_one_line():
            defaults |= saved_architecture(start, args.arch)
        if getattr(args, "bigrams", None) == 0:  # A checkpoint's table always comes along.
            args.bigrams = None
    for name, value in defaults.items():
        if getattr(args, name, None) is None:
            setattr(args, name, value)


def _start(args: Namespace) -> Path | None:
    # fairseq names settings once it has parsed them. A saved model's must not look for its start again.
    if hasattr(args, "_name"):
        return None
    if getattr(args, "init_from", None):
        with as_one_line():
            return starting_checkpoint(args.init_from)
    # fairseq's own flags may name a shipped model too, whose parts change from release to release.
    paths = (Path(getattr(args, flag, None) or "") for flag in ("finetune_from_model", "restore_file"))
    return next((path for path in paths if path.name == "model.pt" and path.is_file()), None)


@register_model_architecture("copy_transformer", "copy_transformer")
def paper(args: Namespace) -> None:
    set_defaults(args, encoder_ffn_embed_dim=4096, dropout=0.2, **OPTIONAL_PARTS)
    set_defaults(args, share_all_embeddings=True, max_source_positions=1024, max_target_positions=1024)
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
