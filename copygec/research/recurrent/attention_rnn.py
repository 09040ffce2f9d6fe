"""`attention_rnn`: a recurrent encoder–decoder, with a flag for each choice of Britz et al. 2017."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from fairseq.data import Dictionary
from fairseq.models import register_model, register_model_architecture
from fairseq.tasks import FairseqTask

from copygec.errors import InputError, as_one_line
from copygec.plugin.models.copy_transformer import set_defaults
from copygec.research.recurrent.model import RecurrentModel, check_sizes

_SIZES = [
    f"{side}_{size}" for side in ("encoder", "decoder") for size in ("embed_dim", "hidden_size", "layers")
]


@register_model("attention_rnn")
class AttentionRnn(RecurrentModel):
    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        RecurrentModel.add_args(parser)
        for name in _SIZES:
            parser.add_argument(f"--{name.replace('_', '-')}", type=int, metavar="N")
        for side in "encoder", "decoder":
            parser.add_argument(f"--{side}-residual", choices=["none", "plain", "dense"])
        parser.add_argument("--encoder-cell", choices=["lstm", "gru"])
        parser.add_argument("--decoder-cell", choices=["lstm", "gru", "rnn"])
        parser.add_argument("--encoder-direction", choices=["both", "forward", "reversed"])
        parser.add_argument("--first-state", choices=["zero", "projected"], help="of the decoder")
        parser.add_argument(
            "--encoder-convolution", action=BooleanOptionalAction, help="join each embedding with the next"
        )
        parser.add_argument(
            "--input-feeding",
            action=BooleanOptionalAction,
            help="give each step the last one's attended output",
        )

    @classmethod
    def build_model(cls, args: Namespace, task: FairseqTask) -> "AttentionRnn":
        with as_one_line():
            return cls.assemble(args, task.source_dictionary, task.target_dictionary)

    @classmethod
    def assemble(cls, args: Namespace, source: Dictionary, target: Dictionary) -> "AttentionRnn":
        from copygec.research.recurrent.encoder import RecurrentEncoder
        from copygec.research.recurrent.sequence_decoder import SequenceDecoder

        check_sizes(args, *_SIZES, "attention_dim")
        if args.attention == "none-state" and args.first_state == "zero":
            raise InputError("--attention none-state with --first-state zero would hide the source")
        encoder = RecurrentEncoder(args, source)
        return cls(args, encoder, SequenceDecoder(args, target, encoder.width))


@register_model_architecture("attention_rnn", "attention_rnn")
def baseline(args: Namespace) -> None:
    set_defaults(args, encoder_embed_dim=512, encoder_hidden_size=512, encoder_layers=2, decoder_layers=2)
    set_defaults(args, decoder_embed_dim=args.encoder_embed_dim, decoder_hidden_size=args.encoder_hidden_size)
    set_defaults(
        args, encoder_cell="gru", decoder_cell="gru", encoder_residual="none", decoder_residual="none"
    )
    set_defaults(args, encoder_direction="both", encoder_convolution=False, input_feeding=True)
    set_defaults(args, attention="multiplicative", attention_dim=args.decoder_hidden_size)
    set_defaults(args, first_state="projected" if args.attention == "none-state" else "zero")
    set_defaults(args, dropout=0.2, word_dropout=0.0, uniform_init=0.1)


@register_model_architecture("attention_rnn", "attention_rnn_britz")
def best_of_the_sweep(args: Namespace) -> None:
    """Search with --beam 10 --lenpen 1."""
    set_defaults(args, encoder_cell="lstm", decoder_cell="lstm", encoder_layers=4, decoder_layers=4)
    set_defaults(args, encoder_residual="dense", decoder_residual="dense", attention="additive")
    baseline(args)


@register_model_architecture("attention_rnn", "attention_rnn_zh_en")
def chinese_to_english(args: Namespace) -> None:
    set_defaults(args, encoder_embed_dim=256, encoder_hidden_size=256, encoder_layers=1, decoder_layers=1)
    set_defaults(args, encoder_cell="lstm", decoder_cell="lstm", encoder_convolution=True)
    set_defaults(args, first_state="projected", dropout=0.3)
    baseline(args)
