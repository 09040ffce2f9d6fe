"""Writing the prepared folder."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from rapidfuzz.distance import LCSseq

from copygec.errors import InputError
from copygec.text.files import atomic_path
from data_prep.pipeline import Prepared
from data_prep.records import Pair

FORMAT = 1
"""The version of the prepared folder's layout."""


def write_prepared(folder: Path, data: Prepared, dictionary: list[str]) -> dict[str, Any]:
    """Write every file and return the manifest. No file is replaced until all are written."""
    files: dict[str, Iterable[str]] = {
        "train.tsv": (f"{pair.source}\t{pair.target}" for pair in data.train),
        "train.corpus": (pair.corpus for pair in data.train),
        "valid.tsv": map("\t".join, data.valid),
        "dev.tsv": map("\t".join, data.dev),
        "clean.txt": data.clean,
        "valid.txt": data.valid_clean,
        "dict.txt": dictionary,
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            # The stack unwinds backwards, so the manifest lands last and vouches for the rest.
            manifest_path = stack.enter_context(atomic_path(folder / "manifest.json"))
            lines = {
                name: _write(stack.enter_context(atomic_path(folder / name)), files[name]) for name in files
            }
            manifest = {
                "format": FORMAT,
                "lines": lines,
                "corpora": dict(Counter(pair.corpus for pair in data.train).most_common()),
                "unchanged_pairs": sum(pair.source == pair.target for pair in data.train),
                "kept_share": kept_share(data.train),
                "kept_share_of_changed": kept_share(p for p in data.train if p.source != p.target),
                "steps": data.report.as_json(),
            }
            _write(manifest_path, [json.dumps(manifest, ensure_ascii=False, indent=2)])
    except OSError as error:
        raise InputError(error.strerror or str(error), folder) from None
    return manifest


def kept_share(pairs: Iterable[Pair]) -> float | None:
    """The share of target characters that are in a longest common subsequence with the source."""
    kept = total = 0
    for source, target, _ in pairs:
        kept += LCSseq.similarity(source, target)
        total += len(target)
    return kept / total if total else None


def _write(path: Path, lines: Iterable[str]) -> int:
    count = 0
    # A corpus is named after its file, and a file's name need not be valid Unicode.
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for line in lines:
            file.write(line + "\n")
            count += 1
    return count
