"""How much of each kind of noise to make."""

from dataclasses import dataclass, field


def _rate(default: float, most: float, text: str) -> float:
    return field(default=default, metadata={"help": text, "most": most})


@dataclass
class NoiseRates:
    """Each field is a flag of the denoising task and of `copygec noise`. The defaults are the paper's."""

    noise_delete: float = _rate(0.1, 1, "probability of deleting each character")
    noise_insert: float = _rate(0.1, 1, "probability of inserting a character after each one")
    noise_replace: float = _rate(0.1, 1, "probability of replacing each character")
    noise_shuffle: float = _rate(0.5, 100, "standard deviation of the jitter added to each position")
    noise_mined: float = _rate(0.0, 100, "make the errors of train.tsv at this many times their own rates")
    noise_sound: float = _rate(0.0, 1, "probability of replacing each character by one that sounds the same")
    noise_word: float = _rate(0.0, 0.33, "probability, each, of dropping, repeating and swapping a word")
    noise_similar: float = _rate(0.0, 1, "probability of confusing a word with one that shares a character")
