"""Validation by F0.5: decode greedily, and count the aligner's edits against the best reference."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from typing import Any

from torch import nn

from copygec.plugin.criteria.ratios import Logs, log_ratio, total
from copygec.plugin.tasks.characters import CharacterTask, Sample
from copygec.scoring.aligned_edits import count_edits
from copygec.scoring.counts import Counts

_GREEDY = Namespace(beam=1, max_len_a=1.2, max_len_b=10)


class ScoredTask(CharacterTask):
    def valid_step(self, sample: Sample, model: nn.Module, criterion: nn.Module) -> Any:
        loss, size, log = super().valid_step(sample, model, criterion)
        found = self.inference_step(self.build_generator([model], _GREEDY), [model], sample)
        sources: Sequence[list[int]] = sample["net_input"]["src_tokens"].tolist()
        counts: Counter[str] = Counter()
        for source, hypotheses, references in zip(sources, found, sample["references"], strict=True):
            output = self.dictionary.string(hypotheses[0]["tokens"])
            counts.update(count_edits(self.dictionary.text(source), output, references)._asdict())
        return loss, size, log | {f"edits_{name}": count for name, count in counts.items()}

    def reduce_metrics(self, logging_outputs: Logs, criterion: nn.Module) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        if any("edits_gold" in log for log in logging_outputs):
            correct, proposed, gold, clean, changed = (
                total(logging_outputs, f"edits_{name}")
                for name in ("correct", "proposed", "gold", "clean", "clean_changed")
            )
            log_ratio("precision", 100 * correct, proposed)
            log_ratio("recall", 100 * correct, gold)
            numerator, denominator = Counts(int(correct), int(proposed), int(gold)).f_fraction()
            log_ratio("f05", 100 * numerator, denominator)
            log_ratio("correct_changed", 100 * changed, clean)
