"""A second look for typos: hide the least trusted characters, and ask BERT for ones that sound like them.

BERT copies what it sees, so one pass finds few typos. Behind a mask it must go by the context alone. With
s the character that was written and y BERT's likeliest among those that sound like it, y's probability is

    sigmoid(a·(log p(y) − log p(s)) + b·log p(y) + c·log(1 − the first pass's probability of s) + d)

The weights are a logistic regression on the development sets of learners' and native writing.

BERT also puts a common character in place of a rare but right one, as in a name. So where the first pass
swapped a character for one that sounds nothing like it, the second look lowers that swap's probability.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

import torch

from copygec.correction.harm import content
from copygec.correction.search.batched import by_length, pass_size
from copygec.correction.search.hypothesis import Hypothesis, Search
from copygec.network.bert_encoder import BertEncoder
from copygec.network.dictionary import CharacterDictionary, pad
from copygec.network.model import CopyNetwork
from copygec.text.alignment import changes
from copygec.text.readings import INTERCHANGEABLE, blurred, readings

_WEIGHTS = 0.3, 0.66, 1.47, -0.11
# A sentence has two suspects, and one more for each so many characters.
_SUSPECTS, _CHARACTERS_A_SUSPECT = 2, 25
_APART = 4  # Masks nearer than this would hide each other's word, so they go in separate copies.
_LEAST_PROBABILITY = 0.2
_UNLIKE_POWER = 2


class Proposal(NamedTuple):
    sentence: int
    place: int  # In the first pass's output.
    character: str
    evidence: tuple[float, float, float]

    @property
    def probability(self) -> float:
        score = sum(w * x for w, x in zip(_WEIGHTS, (*self.evidence, 1), strict=True))
        return (1 + math.tanh(score / 2)) / 2


class SecondLook:
    def __init__(self, search: Search, network: CopyNetwork) -> None:
        """`network` has a BERT encoder, whose adapters leave it as good at this as it was."""
        self._search = search
        self._network = network
        self._dictionary = cast(CharacterDictionary, network.decoder.dictionary)
        self._device = next(network.parameters()).device
        by_sound = defaultdict(list)
        for character in self._dictionary.characters:
            for sound in _sounds(character):
                by_sound[sound].append(self._dictionary.indices[character])
        self._sound_alikes = {
            character: torch.tensor(sorted(alike))
            for character in set(self._dictionary.characters) - INTERCHANGEABLE
            if len(alike := {i for sound in _sounds(character) for i in by_sound[sound]}) > 1
        }

    def __call__(self, sentences: list[str]) -> list[Hypothesis]:
        found = list(map(_doubt_unlike, sentences, self._search(sentences)))
        changed: set[tuple[int, int]] = set()
        for proposal in sorted(self.proposals(sentences, found), key=lambda p: -p.probability):
            n, i, character, _ = proposal
            # Two fixes side by side are rivals: each was judged with the other's character in place.
            if proposal.probability >= _LEAST_PROBABILITY and changed.isdisjoint({(n, i - 1), (n, i + 1)}):
                changed.add((n, i))
                text, chances = found[n]
                chances = [*chances[:i], proposal.probability, 1.0, *chances[i + 2 :]]
                found[n] = Hypothesis(text[:i] + character + text[i + 1 :], chances)
        return found

    def proposals(self, sentences: list[str], found: list[Hypothesis]) -> Iterator[Proposal]:
        """For each suspect, the sound-alike that BERT prefers to it, if there is one."""
        copies = [
            (n, group) for n, source in enumerate(sentences) for group in self._suspects(source, found[n])
        ]
        for batch in by_length([found[n].text for n, _ in copies], pass_size(self._device)):
            chosen = [copies[k] for k in batch]
            rows = self._behind_masks([(found[n].text, group) for n, group in chosen])
            for (n, i), row in zip(((n, i) for n, group in chosen for i in group), rows, strict=True):
                written = found[n].text[i]
                rivals = self._sound_alikes[written]
                best = int(rivals[row[rivals].argmax()])
                if (lead := float(row[best] - row[self._dictionary.indices[written]])) > 0:
                    doubt = math.log(max(1 - found[n].probabilities[i], 1e-4))
                    yield Proposal(n, i, self._dictionary.symbols[best], (lead, float(row[best]), doubt))

    def _suspects(self, source: str, hypothesis: Hypothesis) -> list[list[int]]:
        """Places in groups that can be hidden together. None touches an edit of the first pass."""
        text, chances = hypothesis
        edited = {i for c in changes(source, text) for i in range(c.target_start - 1, c.target_end + 1)}
        places = [
            i for i, character in enumerate(text) if character in self._sound_alikes and i not in edited
        ]
        groups: list[list[int]] = []
        for i in sorted(places, key=chances.__getitem__)[: _SUSPECTS + len(text) // _CHARACTERS_A_SUSPECT]:
            group = next((g for g in groups if all(abs(i - j) >= _APART for j in g)), None)
            if group is None:
                groups.append([i])
            else:
                group.append(i)
        return groups

    @torch.inference_mode()
    def _behind_masks(self, copies: list[tuple[str, list[int]]]) -> torch.Tensor:
        """BERT's log-probabilities at each hidden place, in order."""
        dictionary = self._dictionary
        tokens = pad([dictionary.ids(text) for text, _ in copies], dictionary.pad())
        rows = [row for row, (_, group) in enumerate(copies) for _ in group]
        columns = [i for _, group in copies for i in group]
        tokens[rows, columns] = dictionary.bos()  # BERT reads it as its [MASK].
        states = self._network.encoder(dictionary.fill_slots(tokens, tokens).to(self._device)).bert_states
        return self._network.decoder.output_projection(states[rows, columns]).float().log_softmax(1).cpu()


def _doubt_unlike(source: str, hypothesis: Hypothesis) -> Hypothesis:
    text, chances = hypothesis.text, list(hypothesis.probabilities)
    for start, end, i, stop in changes(source, text):
        old, new = source[start:end], text[i:stop]
        if len(old) == len(new) == 1 and content(old) and _sounds(old).isdisjoint(_sounds(new)):
            chances[i] **= _UNLIKE_POWER
    return Hypothesis(text, chances)


def _sounds(character: str) -> set[str]:
    return set(map(blurred, readings(character)))


def with_second_look(search: Search, networks: Sequence[CopyNetwork]) -> Search:
    """`search`, and then a second look by the first of `networks` that has a BERT, if any has."""
    network = next((each for each in networks if isinstance(each.encoder, BertEncoder)), None)
    return SecondLook(search, network) if network else search
