"""Draft and verify (Sun et al. 2021): greedy search, in about one pass for each edit.

The source is fed to the decoder as a draft of the output, and accepted up to the first place where the
model would write something else. That character is taken, the rest of the source is drafted after it,
and the pass repeats. Any draft gives the same output; a good one gives it sooner.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from copygec.correction.hypothesis import longest_output
from copygec.network.copying import Copying
from copygec.network.dictionary import pad
from copygec.network.encoder import Encoded
from copygec.network.model import CopyNetwork

_LOOK_BACK, _LOOK_AHEAD = 2, 8


@dataclass
class _Sentence:
    source: list[int]  # With its end mark.
    resume: int = 0  # Where in the source the draft goes on.
    output: list[int] = field(default_factory=list)
    probabilities: list[float] = field(default_factory=list)

    def draft(self) -> list[int]:
        return self.output + self.source[self.resume :]

    def accept(self, probabilities: list[float]) -> None:
        self.output += self.source[self.resume : self.resume + len(probabilities)]
        self.probabilities += probabilities
        self.resume += len(probabilities)

    def deviate(self, token: int, probability: float) -> None:
        """Go on after the token, if the source has it nearby; otherwise guess that it replaced one."""
        self.output.append(token)
        self.probabilities.append(probability)
        nearby = range(max(0, self.resume - _LOOK_BACK), min(self.resume + _LOOK_AHEAD, len(self.source)))
        found = min(
            (i for i in nearby if self.source[i] == token),
            key=lambda i: abs(i - self.resume),
            default=self.resume,
        )
        self.resume = min(found + 1, len(self.source) - 1)

    def is_done(self) -> bool:
        return self.output[-1] == self.source[-1] or len(self.output) > longest_output(len(self.source) - 1)


def draft_search(models: Sequence[CopyNetwork], source: Tensor) -> list[tuple[list[int], list[float]]]:
    """Each sentence's tokens and their probabilities, which are the mean of the models'."""
    dictionary = models[0].decoder.dictionary
    sentences = [_Sentence([i for i in row if i != dictionary.pad()]) for row in source.tolist()]
    encoded = [model.encoder(source) for model in models]
    active = sentences
    while active:
        draft = pad([s.draft() for s in active], dictionary.pad()).to(source.device)
        settled = source.new_tensor([len(s.output) for s in active])
        is_open = (torch.arange(draft.size(1), device=source.device) >= settled[:, None]) & (
            draft != dictionary.pad()
        )
        chosen, probability = _verify(models, encoded, draft, is_open)
        first_change = (chosen == draft).cumprod(1).sum(1)
        for s, tokens, ps, stop in zip(
            active, chosen.tolist(), probability.tolist(), first_change.tolist(), strict=True
        ):
            length = len(s.draft())
            s.accept(ps[len(s.output) : min(stop, length)])
            if stop < length:
                s.deviate(tokens[stop], ps[stop])
        rows = [row for row, s in enumerate(active) if not s.is_done()]
        active = [active[row] for row in rows]
        order = source.new_tensor(rows)
        encoded = [e.select(order) for e in encoded]
    return [(s.output, s.probabilities) for s in sentences]


def _verify(
    models: Sequence[CopyNetwork], encoded: list[Encoded], draft: Tensor, is_open: Tensor
) -> tuple[Tensor, Tensor]:
    """The likeliest token at each open position of `draft`, B × T, and its probability.

    Where copying alone shows that the draft stands, the generator, which is the costly part, is skipped.
    The probability there is that lower bound, except just after a change, where it counts towards the
    edit's confidence.
    """
    dictionary = models[0].decoder.dictionary
    history = torch.cat([torch.full_like(draft[:, :1], dictionary.eos()), draft[:, :-1]], 1)
    outputs = [model.decoder.extract_features(history, e) for model, e in zip(models, encoded, strict=True)]
    probability = torch.stack([extra["copying"].copied_share(draft) for _, extra in outputs]).mean(0)
    follows_change = is_open & ~torch.cat([torch.ones_like(is_open[:, :1]), is_open[:, :-1]], 1)
    is_contested = is_open & (probability <= 0.5)
    rows, columns = (follows_change | is_contested).nonzero(as_tuple=True)
    chosen = draft.clone()
    if len(rows):
        distributions = []
        for model, (features, extra) in zip(models, outputs, strict=True):
            whole: Copying = extra["copying"]
            copying = Copying(
                whole.source[rows], whole.log_attention[rows, columns, None], whole.gate[rows, columns, None]
            )
            logits = model.decoder.output_layer(features[rows, columns, None])
            distributions.append(copying.probabilities(logits, len(dictionary))[:, 0])
        mean = torch.stack(distributions).mean(0)
        mean[:, [dictionary.pad(), dictionary.unk()]] = 0
        probability[rows, columns], chosen[rows, columns] = mean.max(1)
    return chosen, probability
