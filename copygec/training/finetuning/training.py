"""One checkpoint's fine-tuning, by fairseq-train, at a length that suits the data."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from copygec.training.launcher import Run, complete
from copygec.training.logs import perplexities
from copygec.training.resuming import digest, newest_checkpoint, peek

_FLAGS = """
--task copygec_finetuning --criterion copygec_loss --edit-weight 2 --label-weight 0 --dropout 0
--optimizer adam --adam-betas (0.9,0.98) --clip-norm 1 --lr-scheduler copygec_deadline --patience 2
--validate-interval 1000000 --save-interval 1000000 --keep-interval-updates 1 --no-epoch-checkpoints
--num-workers 0 --distributed-world-size 1 --log-format json
"""
_RATE, _BERT_RATE = 5e-4, 3e-4
_CHECKS = 6


class Length(NamedTuple):
    batch: int  # In characters.
    updates: int


def length_for(characters: int) -> Length:
    """Six passes over a few hundred pairs, falling to two over many thousands."""
    batch = min(max(characters // 100, 500), 4000)
    passes = min(max(300_000 / characters, 2), 6)
    return Length(batch, _CHECKS * max(5, round(passes * characters / batch / _CHECKS)))


def train(
    start: Path, data: Path, folder: Path, length: Length, extra: Sequence[str], say: Callable[[str], None]
) -> Path:
    """The checkpoint with the least loss on the held-out pairs. A run that was stopped goes on."""
    arch = peek(start)["cfg"]["model"].arch
    flags = [
        *_FLAGS.split(),
        "--arch",
        arch,
        "--lr",
        _BERT_RATE if arch == "copy_transformer_bert" else _RATE,
    ]
    flags += ["--max-tokens", length.batch, "--max-update", length.updates]
    # Both, since fairseq doesn't validate for a save that falls at the end of an epoch.
    flags += [f"--{step}-interval-updates={length.updates // _CHECKS}" for step in ("save", "validate")]
    flags += ["--warmup-updates", length.updates // 20]
    run = Run(folder, data, list(map(str, flags)), extra, start)
    reported: set[int] = set()

    def report(line: str) -> None:
        for update, perplexity in perplexities(run.log).items() if "| valid |" in line else ():
            if update not in reported:
                say(f"Update {update} of at most {length.updates}: held-out perplexity {perplexity:.3f}")
                reported.add(update)

    if checkpoint := newest_checkpoint(folder):
        say(f"Resuming from {checkpoint}")
    inputs = digest(start, data, [*flags, *extra])
    return complete(run, inputs, "with other pairs or settings, or from another model", report)
