"""Token labelling: a linear layer on each encoder state says whether that source character is wrong.

loss = − Σ_j log p(label_j | H_j)
"""

import torch.nn.functional as F
from torch import Tensor


def labelling_loss(logits: Tensor, wrong: Tensor, is_real: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
    """The summed loss, and the counts behind its precision and recall. All arguments are B × S."""
    logits, wrong = logits[is_real], wrong[is_real].bool()
    loss = F.binary_cross_entropy_with_logits(logits, wrong.float(), reduction="sum")
    flagged = logits > 0
    return loss, {
        "label_correct": (flagged & wrong).sum(),
        "label_proposed": flagged.sum(),
        "label_gold": wrong.sum(),
    }
