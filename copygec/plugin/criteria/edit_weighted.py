"""`copygec_loss`: the edit-weighted likelihood, plus the token-labelling loss.

loss = − Σ_t λ_t · log p(y_t) + w · labelling loss      λ_t = 1 if y_t is kept from the source, else Λ
"""

import math
from dataclasses import dataclass, field
from typing import Any

import torch
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from fairseq.models import BaseFairseqModel
from fairseq.tasks import FairseqTask
from fairseq.utils import get_perplexity
from torch import Tensor

from copygec.plugin.criteria.ratios import Logs, log_ratio, total
from copygec.plugin.criteria.token_labelling import labelling_loss
from copygec.text.alignment import mark_errors


@dataclass
class EditWeightedConfig(FairseqDataclass):
    edit_weight: float = field(
        default=1.0, metadata={"help": "Λ, the weight of a target character that isn't kept from the source"}
    )
    label_weight: float = field(default=1.0, metadata={"help": "weight of the token-labelling loss"})
    copy_kept: bool = field(
        default=False,
        metadata={"help": "in training, a kept character must be copied, so the generator skips it"},
    )


@register_criterion("copygec_loss", dataclass=EditWeightedConfig)
class EditWeightedCriterion(FairseqCriterion):
    def __init__(
        self, task: FairseqTask, edit_weight: float, label_weight: float, copy_kept: bool = False
    ) -> None:
        super().__init__(task)
        self.edit_weight = edit_weight
        self.label_weight = label_weight
        self.copy_kept = copy_kept

    def forward(
        self, model: BaseFairseqModel, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, Any]]:
        source, target = sample["net_input"]["src_tokens"], sample["target"]
        wrong, new = error_marks(source, target, self.padding_idx)
        is_real = target != self.padding_idx
        skips = self.copy_kept and model.training and getattr(model.decoder, "copies", False)
        only = {"generable": new} if skips else {}
        output = logits, extra = model(**sample["net_input"], **only)
        log: dict[str, Any] = {"ntokens": sample["ntokens"], "nsentences": len(target)}
        if "copying" in extra:
            if not model.decoder.copies:  # The generator has no slots, so it learns <unk> for them.
                target = target.masked_fill(target >= logits.size(-1), model.decoder.dictionary.unk())
            likelihood = extra["copying"].log_likelihood(logits, target, **only)
            log["alpha"] = extra["copying"].gate.detach().sigmoid()[is_real].sum()
        else:  # A plain Transformer, for the ablations.
            likelihood = model.get_normalized_probs(output, log_probs=True).gather(2, target[..., None])[
                ..., 0
            ]
        loss = -(likelihood * torch.where(new, self.edit_weight, 1.0))[is_real].sum()
        log |= {"nll_loss": -likelihood.detach()[is_real].sum(), "edit_loss": loss.detach()}
        if "labels" in extra:
            label_loss, counts = labelling_loss(extra["labels"], wrong, source != self.padding_idx)
            loss = loss + self.label_weight * label_loss
            log |= {"label_loss": label_loss.detach(), **counts}
        return loss, sample["ntokens"], {"loss": loss.detach(), **log}

    @staticmethod
    def reduce_metrics(logging_outputs: Logs) -> None:
        logs = logging_outputs
        tokens = total(logs, "ntokens")
        for key in "loss", "nll_loss", "edit_loss":
            log_ratio(key, total(logs, key) / math.log(2), tokens)
        metrics.log_derived("ppl", lambda meters: get_perplexity(meters["nll_loss"].avg, round=3))
        if any("alpha" in log for log in logs):
            log_ratio("label_loss", total(logs, "label_loss") / math.log(2), tokens)
            log_ratio("label_precision", total(logs, "label_correct"), total(logs, "label_proposed"))
            log_ratio("label_recall", total(logs, "label_correct"), total(logs, "label_gold"))
            log_ratio("alpha", total(logs, "alpha"), tokens)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def error_marks(source: Tensor, target: Tensor, pad: int) -> tuple[Tensor, Tensor]:
    """Which source tokens are wrong (B × S), and which target tokens are new (B × T)."""
    wrong: list[int] = []
    new: list[int] = []
    for source_row, target_row in zip(source.tolist(), target.tolist(), strict=True):
        marks = mark_errors([i for i in source_row if i != pad], [i for i in target_row if i != pad])
        wrong += marks[0]
        new += marks[1]
    return _spread(wrong, source != pad), _spread(new, target != pad)


def _spread(marks: list[int], is_real: Tensor) -> Tensor:
    return torch.zeros_like(is_real).masked_scatter(is_real, is_real.new_tensor(marks))
