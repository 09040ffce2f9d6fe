"""`seq2tree`: from a question to a logical form (Dong and Lapata 2016), and that paper's sequence model."""

from argparse import ArgumentParser, Namespace

from fairseq.models import register_model, register_model_architecture
from fairseq.tasks import FairseqTask

from copygec.errors import InputError, as_one_line
from copygec.plugin.models.copy_transformer import set_defaults
from copygec.research.recurrent.attention_rnn import baseline
from copygec.research.recurrent.model import RecurrentModel, check_sizes


@register_model("seq2tree")
class Seq2Tree(RecurrentModel):
    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        RecurrentModel.add_args(parser)
        # The decoder starts from the encoder's state, so the two have one size.
        parser.add_argument("--hidden-size", type=int, metavar="N", help="of the embeddings and both LSTMs")
        parser.add_argument("--layers", type=int, metavar="N", help="of each LSTM")

    @classmethod
    def build_model(cls, args: Namespace, task: FairseqTask) -> "Seq2Tree":
        from copygec.research.recurrent.brackets import Brackets
        from copygec.research.recurrent.encoder import RecurrentEncoder
        from copygec.research.recurrent.tree_decoder import TreeDecoder

        with as_one_line():
            check_sizes(args, "hidden_size", "layers", "attention_dim")
            if not hasattr(task.cfg, "max_form_depth"):
                raise InputError("--arch seq2tree needs --task copygec_parsing")
            if args.attention == "none-input":
                raise InputError("seq2tree starts from the encoder's state; use --attention none-state")
        forms = task.target_dictionary
        brackets = Brackets(forms, task.cfg.max_form_depth, task.cfg.max_form_length)
        return cls(args, RecurrentEncoder(args, task.source_dictionary), TreeDecoder(args, forms, brackets))


@register_model_architecture("seq2tree", "seq2tree")
def tree(args: Namespace) -> None:
    set_defaults(args, hidden_size=200, layers=1)
    set_defaults(args, encoder_embed_dim=args.hidden_size, encoder_hidden_size=args.hidden_size)
    set_defaults(args, encoder_layers=args.layers, decoder_layers=args.layers)
    sequence(args)


@register_model_architecture("attention_rnn", "attention_rnn_parser")
def sequence(args: Namespace) -> None:
    set_defaults(args, encoder_embed_dim=200, encoder_hidden_size=200, encoder_layers=1, decoder_layers=1)
    set_defaults(args, encoder_cell="lstm", decoder_cell="lstm", encoder_direction="reversed")
    set_defaults(args, first_state="projected", input_feeding=False, dropout=0.4, uniform_init=0.08)
    baseline(args)
