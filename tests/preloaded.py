"""What the processes of forking.py would each load for themselves."""

import gc

import fairseq_cli.train  # noqa: F401  (First, as it sets up the logging.)
import torch._dynamo
import torch.utils.tensorboard

import copygec.models  # noqa: F401
from copygec.text.words import tokenizer

torch.set_num_threads(1)
tokenizer()
gc.freeze()  # Else a child's first collection would copy every page.
