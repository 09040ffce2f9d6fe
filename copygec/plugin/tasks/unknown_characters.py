"""A model can't read a character outside its dictionary, so it has no grounds to drop or repeat one."""

import torch
from torch import Tensor

from copygec.text.alignment import changes


def keep_unknown(hypothesis: dict[str, Tensor], source: list[int], first_slot: int) -> None:
    """Undo each change to a slot in one of beam search's hypotheses. Restored tokens score 0."""
    tokens, scores = hypothesis["tokens"].tolist(), hypothesis["positional_scores"].tolist()
    for start, end, target_start, target_end in reversed(changes(source, tokens)):
        original = source[start:end]
        # fairseq's search also writes at least one character for a blank line, which is the end mark alone.
        if len(source) == 1 or max(original + tokens[target_start:target_end]) >= first_slot:
            tokens[target_start:target_end] = original
            scores[target_start:target_end] = [0.0] * len(original)
    hypothesis["tokens"] = hypothesis["tokens"].new_tensor(tokens)
    hypothesis["positional_scores"] = torch.tensor(scores)
