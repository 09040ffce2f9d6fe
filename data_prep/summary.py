"""What the prepared pairs are like, for the manifest and the terminal."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rapidfuzz.distance import LCSseq

from copygec.training.prepared import Prepared
from data_prep.report import Report


def summarise(data: Prepared, report: Report) -> dict[str, Any]:
    changed = [(source, target) for source, target, _ in data.train if source != target]
    return {
        "corpora": dict(Counter(corpus for _, _, corpus in data.train).most_common()),
        "contents": {
            "train.tsv": _by_corpus((corpus, f"{source}\t{target}") for source, target, corpus in data.train),
            "clean.txt": _by_corpus(zip(data.clean_corpora, data.clean, strict=True)),
        },
        "unchanged_pairs": len(data.train) - len(changed),
        "kept_share": _kept_share(pair[:2] for pair in data.train),
        "kept_share_of_changed": _kept_share(changed),
        "steps": report.as_json(),
    }


def _by_corpus(lines: Iterable[tuple[str, str]]) -> dict[str, dict[str, int | str]]:
    """The count and the digest of each corpus's lines, which show where two folders differ."""
    counts: Counter[str] = Counter()
    digests: defaultdict[str, Any] = defaultdict(hashlib.sha256)
    for corpus, line in lines:
        counts[corpus] += 1
        digests[corpus].update(f"{line}\n".encode(errors="replace"))
    return {corpus: {"count": counts[corpus], "digest": digests[corpus].hexdigest()} for corpus in counts}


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
    yield f"Digest: {manifest['digest']}"
    if manifest["corpora"]:
        yield "\nPairs: " + ", ".join(f"{n:,} {name}" for name, n in manifest["corpora"].items())
        yield f"Unchanged pairs: {manifest['unchanged_pairs']:,}"
        changed = manifest["kept_share_of_changed"]
        in_changed = "" if changed is None else f" ({changed:.1%} in changed pairs)"
        yield f"Target characters kept from the source: {manifest['kept_share']:.1%}{in_changed}"
