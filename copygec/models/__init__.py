"""The architectures. Importing this package registers the whole plugin with fairseq."""

from argparse import Namespace

import torch

import copygec.criterions.edit_weighted
import copygec.models.attention_rnn
import copygec.models.bert_copy_transformer
import copygec.models.copy_transformer
import copygec.models.muon
import copygec.models.rmsprop
import copygec.models.seq2tree
import copygec.tasks.correction
import copygec.tasks.decoder_pretraining
import copygec.tasks.denoising
import copygec.tasks.parsing  # noqa: F401

# fairseq saves a model's flags as a Namespace, which torch otherwise refuses to load.
torch.serialization.add_safe_globals([Namespace])
