"""Draft and verify (Sun et al. 2021): greedy search, with many characters to a pass.

The next few characters of the source are fed to the decoder as a draft of the output, and accepted up to
the first place where the model would write something else. That character is taken, the source is drafted
again after it, and the pass repeats. Any draft gives the same output; a good one gives it sooner.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import torch
from torch import Tensor

from copygec.correction.search.hypothesis import longest_output
from copygec.network.copying import Copying
from copygec.network.decoder import Output
from copygec.network.dictionary import pad
from copygec.network.encoder import Encoded
from copygec.network.model import CopyNetwork
from copygec.network.window import Cache, Window

_LOOK_BACK, _LOOK_AHEAD = 2, 3
_LEAST_DRAFT = 6  # What follows a change is computed in vain, so drafts are short while sentences are many.


@dataclass
class Draft:
    """A sentence that is being written out."""

    source: list[int]  # With its end mark.
    resume: int = 0  # Where in the source the draft goes on.
    output: list[int] = field(default_factory=list)
    probabilities: list[float] = field(default_factory=list)
    has_just_changed: bool = False

    def draft(self, width: int) -> list[int]:
        return self.source[self.resume : self.resume + width]

    def accept(self, probabilities: list[float]) -> None:
        self.output += self.source[self.resume : self.resume + len(probabilities)]
        self.probabilities += probabilities
        self.resume += len(probabilities)
        self.has_just_changed = False

    def deviate(self, token: int, probability: float) -> None:
        """Go on where the source has the last two tokens, or else has the last one nearby.

        Failing both, guess that it replaced one.
        """
        self.output.append(token)
        self.probabilities.append(probability)
        self.has_just_changed = True
        nearby = range(max(0, self.resume - _LOOK_BACK), min(self.resume + _LOOK_AHEAD, len(self.source)))
        alone = [i for i in nearby if self.source[i] == token]
        paired = [i for i, pair in enumerate(pairwise(self.source), 1) if pair == tuple(self.output[-2:])]
        found = min(paired or alone, key=lambda i: abs(i - self.resume), default=self.resume)
        self.resume = min(found + 1, len(self.source) - 1)

    def is_done(self) -> bool:
        return self.output[-1] == self.source[-1] or len(self.output) > longest_output(len(self.source) - 1)


def draft_search(
    models: Sequence[CopyNetwork], source: Tensor, pass_size: int = 1000
) -> list[tuple[list[int], list[float]]]:
    """Each sentence's tokens and their probabilities, which are the mean of the models'.

    `pass_size` is about how many characters go through a network at once.
    """
    dictionary = models[0].decoder.dictionary
    sentences = [Draft([i for i in row if i != dictionary.pad()]) for row in source.tolist()]
    finish(models, [encode(model, source, pass_size) for model in models], sentences, {}, pass_size)
    return [(s.output, s.probabilities) for s in sentences]


def finish(
    models: Sequence[CopyNetwork], encoded: list[Encoded], active: list[Draft], cache: Cache, pass_size: int
) -> None:
    """Write each draft to its end. `encoded` and `cache` have a row for each."""
    dictionary, source = models[0].decoder.dictionary, encoded[0].source
    while active:
        drafts = [s.draft(max(_LEAST_DRAFT, pass_size // 2 // len(active))) for s in active]
        draft = pad(drafts, dictionary.pad()).to(source.device)
        written = [
            [dictionary.eos(), *s.output, *row[:-1]] for s, row in zip(active, draft.tolist(), strict=True)
        ]
        history = pad(written, dictionary.pad()).to(source.device)
        starts = source.new_tensor([[len(s.output)] for s in active])
        window = Window(starts + torch.arange(draft.size(1), device=source.device), history.size(1), cache)
        follows_change = torch.zeros_like(draft, dtype=torch.bool)
        follows_change[:, 0] = source.new_tensor([s.has_just_changed for s in active])
        chosen, probability = _verify(models, encoded, history, window, draft, follows_change)
        first_change = (chosen == draft).cumprod(1).sum(1)
        for s, drafted, tokens, ps, stop in zip(
            active, drafts, chosen.tolist(), probability.tolist(), first_change.tolist(), strict=True
        ):
            s.accept(ps[: min(stop, len(drafted))])
            if stop < len(drafted):
                s.deviate(tokens[stop], ps[stop])
        rows = [row for row, s in enumerate(active) if not s.is_done()]
        if len(rows) < len(active):
            active, order = [active[row] for row in rows], source.new_tensor(rows)
            encoded = [e.select(order) for e in encoded]
            cache = {key: saved.index_select(0, order) for key, saved in cache.items()}


def encode(model: CopyNetwork, source: Tensor, pass_size: int) -> Encoded:
    """A few sentences at a time, each lot with no more padding than it needs."""
    padding = model.decoder.dictionary.pad()
    lots = source.chunk(-(-source.numel() // pass_size))
    parts = [model.encoder(lot[:, : (lot != padding).sum(1).max()]) for lot in lots]
    return Encoded.join(parts, source, padding)


def _verify(
    models: Sequence[CopyNetwork],
    encoded: list[Encoded],
    history: Tensor,
    window: Window,
    draft: Tensor,
    follows_change: Tensor,
) -> tuple[Tensor, Tensor]:
    """The likeliest token at each place of `draft`, B × W, and its probability.

    Where copying alone shows that the draft stands, the generator, which is the costly part, is skipped.
    The probability there is that lower bound, except just after a change, where it counts towards the
    edit's confidence.
    """
    dictionary = models[0].decoder.dictionary
    outputs = [m.decoder.extract_features(history, e, window) for m, e in zip(models, encoded, strict=True)]
    probability = copied_share(outputs, draft)
    is_contested = (draft != dictionary.pad()) & (probability <= 0.5)
    rows, columns = (follows_change | is_contested).nonzero(as_tuple=True)
    chosen = draft.clone()
    if len(rows):
        probability[rows, columns], chosen[rows, columns] = distributions(models, outputs, rows, columns).max(
            1
        )
    return chosen, probability


def copied_share(outputs: list[Output], tokens: Tensor) -> Tensor:
    return torch.stack([extra["copying"].copied_share(tokens) for _, extra in outputs]).mean(0)


def distributions(
    models: Sequence[CopyNetwork], outputs: list[Output], rows: Tensor, columns: Tensor
) -> Tensor:
    """The mean of the models' probabilities for the next token, at N places: N × V."""
    dictionary, each = models[0].decoder.dictionary, []
    for model, (features, extra) in zip(models, outputs, strict=True):
        whole: Copying = extra["copying"]
        copying = Copying(
            whole.source[rows], whole.log_attention[rows, columns, None], whole.gate[rows, columns, None]
        )
        logits = model.decoder.output_layer(features[rows, columns, None])
        each.append(copying.probabilities(logits, len(dictionary))[:, 0])
    mean = each[0] if len(each) == 1 else torch.stack(each).mean(0)
    mean[:, [0, dictionary.pad(), dictionary.unk()]] = 0  # Of the marks, only the end can be written.
    return mean
