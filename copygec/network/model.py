"""The whole network: an encoder, a decoder that can copy, and the token labeller.

Training and correction both run this. It is built from `args`, the flags that a checkpoint stores.
"""

from argparse import Namespace

from torch import Tensor, nn

from copygec.errors import InputError
from copygec.network.adapters import FrozenLinear
from copygec.network.bert_decoder import BertHeadDecoder
from copygec.network.bert_encoder import BertEmbedding, BertEncoder
from copygec.network.bert_files import BertFiles
from copygec.network.checkpoint_format import Stamp
from copygec.network.decoder import CopyDecoder, Output
from copygec.network.dictionary import Dictionary
from copygec.network.embedding import SharedEmbedding
from copygec.network.encoder import CopyEncoder

OPTIONAL_PARTS = {"cursor": False, "local_context": 0, "bigrams": 0, "coverage": False, "likeness": False}
OPTIONAL_PARTS |= {"copying": True, "bert_cursor": True}  # Only an ablation takes these out.
"""Our own flags, as they are for a checkpoint that is older than one of them."""


class CopyNetwork(nn.Module):
    def __init__(self, args: Namespace, encoder: CopyEncoder | BertEncoder, decoder: CopyDecoder) -> None:
        super().__init__()
        self.args = args
        self.encoder = encoder
        self.decoder = decoder
        self.labeller = nn.Linear(decoder.embed_dim, 1)
        self.stamp = Stamp(decoder.dictionary)

    def forward(
        self,
        src_tokens: Tensor,
        src_lengths: Tensor | None,
        prev_output_tokens: Tensor,
        copied_rows: Tensor | None = None,
        generable: Tensor | None = None,
    ) -> Output:
        encoded = self.encoder(src_tokens)
        logits, extra = self.decoder(
            prev_output_tokens, encoded, copied_rows=copied_rows, generable=generable
        )
        labels = self.labeller(encoded.states).squeeze(2).float()  # B × S
        # Distributed training needs a gradient for every parameter, even under a criterion with no labels.
        copying = extra["copying"]._replace(gate=extra["copying"].gate + 0 * labels[:, -1:])
        return logits, {**extra, "copying": copying, "labels": labels}


def frozen_parts(model: nn.Module) -> list[FrozenLinear]:
    return [module for module in model.modules() if isinstance(module, FrozenLinear)]


def copy_transformer(args: Namespace, dictionary: Dictionary) -> CopyNetwork:
    if not args.encoder_embed_dim == args.decoder_embed_dim == int(args.decoder_output_dim):
        raise InputError("the embeddings are tied, so the encoder and decoder need one --*-embed-dim")
    if args.adaptive_softmax_cutoff:
        raise InputError("copying can't be mixed with --adaptive-softmax-cutoff")
    embedding = SharedEmbedding(dictionary, args.encoder_embed_dim)
    encoder = CopyEncoder(args, dictionary, embedding)
    return CopyNetwork(args, encoder, CopyDecoder(args, dictionary, embedding, args.cursor))


def bert_copy_transformer(args: Namespace, dictionary: Dictionary, files: BertFiles) -> CopyNetwork:
    if args.likeness and not args.bert_cursor:
        raise InputError("--likeness needs the cursor")
    embedding = BertEmbedding(files, dictionary)
    encoder = BertEncoder(args, files, dictionary, embedding)
    return CopyNetwork(args, encoder, BertHeadDecoder(args, files, dictionary, embedding))
