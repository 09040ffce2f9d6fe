"""The flags that depend on where a run is made: its nodes, its precision, its batches and its workers."""

import math
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from copygec.errors import InputError

CHARACTER_TASKS = ("copygec_correction", "copygec_denoising", "copygec_lm", "copygec_finetuning")
_PRECISIONS = {"float32", "fp16", "memory_efficient_fp16", "amp", "bf16"}
_BATCH = {"max_tokens", "update_freq", "batch_size"}
_MOST_WORKERS = 6
# An estimate, from the sizes of the paper's model and of BERT: 3 GB for the weights and the optimiser, and
# under a megabyte of activations for each character.
_RESERVED_GB, _CHARACTERS_PER_GB, _LEAST_BATCH = 3, 1000, 500


class Node(NamedTuple):
    """One of the `total` machines of a data-parallel run. It uses all its GPUs, or else one CPU process."""

    total: int = 1
    rank: int = 0
    address: str = ""

    @classmethod
    def from_environment(cls) -> "Node":
        count, rank, address = (os.environ.get(name, "") for name in ("NODES", "NODE_RANK", "ADDRESS"))
        if count in ("", "1"):
            return cls()
        if not (count.isdecimal() and rank.isdecimal() and int(rank) < int(count)):
            raise InputError("NODES must be a number, and NODE_RANK a number from 0 to NODES - 1")
        if not re.fullmatch(r".+:[0-9]+", address):
            raise InputError("ADDRESS must be node 0's host and a free port, as HOST:PORT")
        return cls(int(count), int(rank), address)

    @property
    def is_first(self) -> bool:
        """Only the first node writes to the run's folder."""
        return self.rank == 0


class Gpus(NamedTuple):
    number: int = 0
    gigabytes: float = 0.0  # Of the smallest.
    have_fp16: bool = False


def find_gpus() -> Gpus:
    import torch

    cards = [torch.cuda.get_device_properties(index) for index in range(torch.cuda.device_count())]
    memory = min((card.total_memory for card in cards), default=0) / 2**30
    return Gpus(len(cards), memory, bool(cards) and all(card.major >= 7 for card in cards))


def machine_flags(
    wanted: Mapping[str, str], fixed: Mapping[str, str], begun: Mapping[str, Any], node: Node
) -> list[str]:
    """What to add to the `wanted` settings. Of those, the `fixed` ones are the user's own, and stand.

    `begun` has the settings of the checkpoint that the run resumes from, if there is one.
    """
    gpus = Gpus() if "cpu" in wanted else find_gpus()
    flags = _node_flags(node, gpus.number)
    if "num_workers" not in wanted:
        # On a CPU, a worker would only take a core from the step that it feeds.
        spare = (os.cpu_count() or 1) // gpus.number - 1 if gpus.number else 0
        flags += ["--num-workers", str(min(max(spare, 0), _MOST_WORKERS))]
    # fairseq can't take up an optimiser's state in another precision.
    has_fp16 = begun.get("fp16") if begun else gpus.have_fp16 and wanted.get("task") in CHARACTER_TASKS
    if has_fp16 and not _PRECISIONS & wanted.keys():
        flags.append("--fp16")
    if not _BATCH & fixed.keys():
        flags += _batch_flags(wanted, begun, gpus)
    return flags


def _node_flags(node: Node, gpus: int) -> list[str]:
    if node.total == 1:
        return []
    on_cpu = "--cpu --distributed-backend gloo --distributed-no-spawn --ddp-backend legacy_ddp"
    each = gpus or 1
    return [
        *(() if gpus else on_cpu.split()),
        f"--distributed-world-size={node.total * each}",
        f"--distributed-rank={node.rank * each}",
        f"--distributed-init-method=tcp://{node.address}",
    ]


def _batch_flags(wanted: Mapping[str, str], begun: Mapping[str, Any], gpus: Gpus) -> list[str]:
    """An update keeps its characters, in as few batches as the GPU has room for."""
    size, batches = wanted.get("max_tokens", ""), wanted.get("update_freq", "1")
    if not (size.isdecimal() and batches.isdecimal()):
        return []
    update = int(size) * int(batches)
    if begun:  # A checkpoint's place in its epoch is counted in batches, so they must stay as they were.
        parts = begun["update_freq"][0]
        if begun["max_tokens"] != update // parts:
            return []
    elif gpus.number:
        parts = math.ceil(update / max((gpus.gigabytes - _RESERVED_GB) * _CHARACTERS_PER_GB, _LEAST_BATCH))
    else:
        return []
    return ["--max-tokens", str(update // parts), "--update-freq", str(parts)]
