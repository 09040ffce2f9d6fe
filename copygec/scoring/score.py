"""A system's score under any metric, with the counts of each sentence behind it."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from copygec import __version__
from copygec.scoring.counts import Comparison, Counts, total
from copygec.scoring.m2 import TYPES


@dataclass(frozen=True)
class Score:
    """`counts`, `precision`, `recall` and `f` are those of `main_level`."""

    signature: str
    """Two scores compare when their signatures are equal."""
    beta: float
    sentences: tuple[Comparison, ...] = field(repr=False)
    by_sentence: Mapping[str, tuple[Counts, ...]] = field(repr=False)
    """For each level of the metric, the counts of each of `sentences`."""
    main_level: str
    false_positives: tuple[int, int] | None = None
    """How many correct sentences were flagged, and how many there are, if the metric asks."""

    @property
    def levels(self) -> dict[str, Counts]:
        return {level: total(counts) for level, counts in self.by_sentence.items()}

    @property
    def counts(self) -> Counts:
        return total(self.by_sentence[self.main_level])

    @property
    def precision(self) -> float:
        return self.counts.precision

    @property
    def recall(self) -> float:
        return self.counts.recall

    @property
    def f(self) -> float:
        return self.counts.f(self.beta)

    @property
    def false_positive_rate(self) -> float | None:
        if self.false_positives is None:
            return None
        flagged, correct = self.false_positives
        return flagged / correct if correct else 0.0

    @property
    def by_type(self) -> dict[str, Counts]:
        """The edits' counts for R, M, S and W. A matched edit has the reference's type."""
        matched = Counter(edit.type for sentence in self.sentences for edit in sentence.matched)
        proposed = Counter(edit.type for sentence in self.sentences for edit in sentence.proposed)
        missed = Counter(edit.type for sentence in self.sentences for edit in sentence.missed)
        return {kind: Counts(matched[kind], proposed[kind], matched[kind] + missed[kind]) for kind in TYPES}

    @property
    def type_beta(self) -> float:
        """The β for `by_type`: the metrics with several levels fix their own at 1, but types use F0.5."""
        return self.beta if len(self.by_sentence) == 1 else 0.5

    def as_dict(self) -> dict[str, Any]:
        """What `copygec score --json` prints."""
        result: dict[str, Any] = self.counts.as_dict(self.beta)
        if len(self.by_sentence) > 1:
            result["levels"] = {
                level: {**counts.as_dict(1), "f1": counts.f(1)} for level, counts in self.levels.items()
            }
        if self.false_positives is not None:
            result["false_positive_rate"] = self.false_positive_rate
            result["false_positives"], result["correct_units"] = self.false_positives
        result["by_type"] = {kind: counts.as_dict(self.type_beta) for kind, counts in self.by_type.items()}
        return {**result, "signature": self.signature}


def sign(metric: str, options: Mapping[str, object], reference: object) -> str:
    """The reference is hashed as parsed, so its encoding and line ends make no difference."""
    digest = hashlib.sha256(json.dumps(reference).encode()).hexdigest()[:12]
    parts = {"metric": metric, **options, "ref": digest, "copygec": __version__}
    return "|".join(f"{key}:{value}" for key, value in parts.items())
