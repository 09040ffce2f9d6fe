"""Correct sentences with the constructions that textbooks drill and that ordinary text seldom has.

The frames in `drills.toml` are model-written. In a frame, [a|b] is a choice and {name} is one of a slot's
fillers. `python -m copygec.grammar.drills` prints sentences for a clean corpus.
"""

import random
import re
import tomllib
from importlib.resources import files

_SLOT = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")


def _fill(frame: str, slots: dict[str, list[str]], rng: random.Random) -> str:
    while _SLOT.search(frame):
        frame = _SLOT.sub(lambda slot: rng.choice(slots[slot[1]]), frame)
    while _CHOICE.search(frame):
        frame = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), frame)
    return frame


def drills(draws: int = 150, seed: int = 1) -> list[str]:
    """The distinct sentences among `draws` fillings of each frame, shuffled."""
    data = tomllib.loads((files("copygec.grammar") / "drills.toml").read_text("utf-8"))
    slots = {name: fillers.split() for name, fillers in data["slots"].items()}
    frames = [frame for text in data["frames"].values() for frame in text.split()]
    rng = random.Random(seed)
    sentences = list(dict.fromkeys(_fill(frame, slots, rng) for frame in frames for _ in range(draws)))
    rng.shuffle(sentences)
    return sentences


if __name__ == "__main__":
    print(*drills(), sep="\n")
