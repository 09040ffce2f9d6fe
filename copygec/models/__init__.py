"""Importing this package registers the whole plugin with fairseq."""

import copygec.plugin.criteria.edit_weighted
import copygec.plugin.models.bert_copy_transformer
import copygec.plugin.models.copy_transformer
import copygec.plugin.optimisers.deadline
import copygec.plugin.optimisers.muon
import copygec.plugin.optimisers.rmsprop
import copygec.plugin.tasks.correction
import copygec.plugin.tasks.decoder_pretraining
import copygec.plugin.tasks.denoising
import copygec.plugin.tasks.finetuning
import copygec.research.recurrent.attention_rnn
import copygec.research.recurrent.seq2tree
import copygec.research.recurrent.task  # noqa: F401
