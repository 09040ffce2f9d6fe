"""`copy_transformer_bert`: the copy Transformer with a pretrained Chinese BERT as its encoder."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from fairseq.models import register_model, register_model_architecture
from fairseq.tasks import FairseqTask

from copygec.network.bert_files import BertFiles
from copygec.network.dictionary import Dictionary
from copygec.network.likeness import Likeness
from copygec.network.model import bert_copy_transformer, frozen_parts
from copygec.network.precision import PRECISIONS
from copygec.plugin.models.copy_transformer import CopyTransformer, add_decoder_flags, paper, set_defaults


@register_model("copy_transformer_bert")
class BertCopyTransformer(CopyTransformer):
    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        super(CopyTransformer, cls).add_args(parser)  # BERT has its own layers.
        # Under another name, since older checkpoints have the cursor and yet say cursor=False.
        parser.add_argument(
            "--cursor",
            dest="bert_cursor",
            action=BooleanOptionalAction,
            help="--no-cursor is for an ablation",
        )
        parser.add_argument("--bert", metavar="ID_OR_FOLDER", help="a BERT with its masked-language head")
        parser.add_argument("--bert-trained-layers", type=int, metavar="N", help="train the top N layers")
        parser.add_argument(
            "--adapter-rank",
            type=int,
            metavar="R",
            help="rank of their adapters; 0 trains their matrices in full",
        )
        parser.add_argument("--bert-precision", choices=PRECISIONS, help="of the frozen matrices, on a CPU")
        parser.add_argument(
            "--likeness",
            action=BooleanOptionalAction,
            help="tell the model which characters sound or look alike",
        )
        add_decoder_flags(parser)

    @classmethod
    def build_model(cls, args: Namespace, task: FairseqTask) -> CopyTransformer:
        model = super().build_model(args, task)
        for module in model.modules():
            if isinstance(module, Likeness):
                module.start_from_readings(task.target_dictionary.symbols)
        return model

    @classmethod
    def assemble(cls, args: Namespace, dictionary: Dictionary) -> "BertCopyTransformer":
        network = bert_copy_transformer(args, dictionary, BertFiles(args.bert))
        for part in frozen_parts(network):
            part.load()
        return cls(network)


@register_model_architecture("copy_transformer_bert", "copy_transformer_bert")
def bert(args: Namespace) -> None:
    set_defaults(args, bert="google-bert/bert-base-chinese", bert_precision="auto")
    set_defaults(args, bert_trained_layers=8, adapter_rank=32)
    set_defaults(args, decoder_embed_dim=384, decoder_ffn_embed_dim=768, decoder_layers=1)
    set_defaults(args, decoder_attention_heads=6, decoder_normalize_before=True, dropout=0.0)
    paper(args)
