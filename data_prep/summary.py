"""What the prepared pairs are like, for the manifest and the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rapidfuzz.distance import LCSseq

from copygec.training.prepared import Prepared
from data_prep.report import Report


def summarise(data: Prepared, report: Report) -> dict[str, Any]:
    changed = [(source, target) for source, target, _ in data.train if source != target]
    return {
        "corpora": dict(Counter(corpus for _, _, corpus in data.train).most_common()),
        "unchanged_pairs": len(data.train) - len(changed),
        "kept_share": _kept_share(pair[:2] for pair in data.train),
        "kept_share_of_changed": _kept_share(changed),
        "steps": report.as_json(),
    }


def _kept_share(pairs: Iterable[tuple[str, str]]) -> float | None:
    """The share of target characters that are in a longest common subsequence with the source."""
    kept = total = 0
    for source, target in pairs:
        kept += LCSseq.similarity(source, target)
        total += len(target)
    return kept / total if total else None


def summary_lines(manifest: Mapping[str, Any]) -> Iterator[str]:
    for name, count in manifest["lines"].items():
        yield f"{count:>10,} lines in {name}"
    if manifest["corpora"]:
        yield "\nPairs: " + ", ".join(f"{n:,} {name}" for name, n in manifest["corpora"].items())
        yield f"Unchanged pairs: {manifest['unchanged_pairs']:,}"
        changed = manifest["kept_share_of_changed"]
        in_changed = "" if changed is None else f" ({changed:.1%} in changed pairs)"
        yield f"Target characters kept from the source: {manifest['kept_share']:.1%}{in_changed}"
