"""Making an experiment's runs, several at a time, and keeping one's failure from the rest."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from copygec.errors import InputError
from copygec.research.experiment.plan import Variant
from copygec.research.experiment.results import Result, Results, compared, read_result
from copygec.research.experiment.runs import run_folder
from copygec.training.commands import stopping_commands

_FAILURES = InputError, OSError

Outcome = tuple[Variant, int, str]
"""A variant, a seed, and why the run failed, if it did."""


def make_all(
    make: Callable[[Variant, int], None], variants: Sequence[Variant], jobs: int
) -> Iterator[Outcome]:
    """In the order of the variants, which puts each run after those that it starts from."""

    def attempt(variant: Variant, seed: int) -> Outcome:
        try:
            make(variant, seed)
        except _FAILURES as error:
            return variant, seed, str(error)
        return variant, seed, ""

    if jobs > 1:  # Each process would otherwise take every core.
        os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // jobs)))
    with ThreadPoolExecutor(jobs) as pool:
        waiting = [(variant, seed) for variant in variants for seed in variant.seeds]
        try:
            yield from pool.map(attempt, *zip(*waiting, strict=True))
        finally:
            with stopping_commands():
                pool.shutdown(cancel_futures=True)


def scored(outcome: Outcome, folder: Path, earlier: Results) -> Result:
    variant, seed, failure = outcome
    if failure:
        return Result(seed, failure)
    try:
        result = read_result(variant, seed, run_folder(folder, variant, seed))
    except _FAILURES as error:
        return Result(seed, str(error))
    return compared(result, next((runs for v, runs in earlier.items() if v.name == variant.against), ()))
