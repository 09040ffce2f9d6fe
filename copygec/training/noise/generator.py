"""The denoising generator: every kind of noise, in order, from one seed."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from copygec.errors import InputError
from copygec.grammar.breaking import break_sentence
from copygec.text.edits import apply_edits
from copygec.text.table import read_pairs
from copygec.text.words import cut
from copygec.training.noise.homophones import Homophones
from copygec.training.noise.mined import MinedErrors
from copygec.training.noise.rates import NoiseRates
from copygec.training.noise.similar_words import SimilarWords
from copygec.training.noise.typos import Typos
from copygec.training.noise.uniform import corrupt, shuffle
from copygec.training.noise.word_slips import displace, disturb

# Enough for the rates to settle, and it bounds the start-up time on a large corpus.
_MOST_PAIRS_MINED = 200_000


class Noise:
    def __init__(self, rates: NoiseRates, seed: int, characters: Sequence[str], pairs: Path) -> None:
        """Wrong characters are drawn from `characters`; errors are mined from the file `pairs`, if at all."""
        rates.check()
        self._rates = rates
        self._seed = seed
        self._characters = characters
        self._homophones = Homophones(characters) if rates.noise_sound else None
        self._similar = SimilarWords(characters) if rates.noise_similar else None
        self._typos = (
            Typos(characters, _pairs(pairs) if pairs.is_file() else []) if rates.noise_typos else None
        )
        self._mined = _mine(pairs) if rates.noise_mined else None

    def __call__(self, text: str, epoch: int, line: int) -> str:
        """The result depends on the seed and these arguments alone, not on earlier calls or the process."""
        rng = Random(f"{self._seed}/{epoch}/{line}")
        rates = self._rates
        if (
            rates.noise_grammar
            and rng.random() < rates.noise_grammar
            and (broken := break_sentence(text, rng))
        ):
            text = apply_edits(text, [broken[1]])
        if self._mined or self._similar or self._typos or rates.noise_word or rates.noise_move:
            words = cut(text)
            if self._mined:
                words = self._mined.apply(words, rng, rates.noise_mined)
            if self._similar:
                words = self._similar.apply(words, rng, rates.noise_similar)
            if self._typos:
                words = self._typos.apply(words, rng, rates.noise_typos)
            if rates.noise_move:
                words = displace(words, rng, rates.noise_move)
            text = "".join(disturb(words, rng, rates.noise_word))
        if self._homophones:
            text = self._homophones.apply(text, rng, rates.noise_sound)
        text = corrupt(
            text, rng, self._characters, rates.noise_delete, rates.noise_insert, rates.noise_replace
        )
        return shuffle(text, rng, rates.noise_shuffle)


def _pairs(path: Path) -> list[tuple[str, str]]:
    pairs = [(record.source, record.references[0]) for record in read_pairs(path)]
    return pairs[:: 1 + len(pairs) // _MOST_PAIRS_MINED]


def _mine(path: Path) -> MinedErrors:
    if not (pairs := _pairs(path)):
        raise InputError("--noise-mined needs training pairs, and there are none", path)
    return MinedErrors(pairs)
