"""How much of each kind of noise to make."""

from dataclasses import dataclass, field, fields

from copygec.errors import InputError


def _rate(default: float, most: float, text: str) -> float:
    return field(default=default, metadata={"help": text, "most": most})


@dataclass
class NoiseRates:
    """Each field is a flag of the training tasks and of `copygec noise`. The defaults are the paper's."""

    noise_delete: float = _rate(0.1, 1, "probability of deleting each character")
    noise_insert: float = _rate(0.1, 1, "probability of inserting a character after each one")
    noise_replace: float = _rate(0.1, 1, "probability of replacing each character")
    noise_shuffle: float = _rate(0.5, 100, "standard deviation of the jitter added to each position")
    noise_mined: float = _rate(0.0, 100, "make the errors of train.tsv at this many times their own rates")
    noise_sound: float = _rate(0.0, 1, "probability of replacing each character by one that sounds the same")
    noise_word: float = _rate(0.0, 0.33, "probability, each, of dropping, repeating and swapping a word")
    noise_similar: float = _rate(0.0, 1, "probability of confusing a word with one that shares a character")
    noise_grammar: float = _rate(0.0, 1, "probability of breaking a sentence by one of the grammar points")
    noise_typos: float = _rate(0.0, 1, "probability of mistyping each word, by its sound or as writers do")
    noise_move: float = _rate(0.0, 1, "probability that a few words, from each one, move within their clause")

    @classmethod
    def of(cls, settings: object) -> "NoiseRates":
        """The rates among a task's settings."""
        return cls(**{rate.name: getattr(settings, rate.name) for rate in fields(cls)})

    def check(self) -> None:
        for rate in fields(NoiseRates):
            value, most = getattr(self, rate.name), rate.metadata["most"]
            if not 0 <= value <= most:
                raise InputError(f"--{rate.name.replace('_', '-')} must be from 0 to {most}, not {value}")
