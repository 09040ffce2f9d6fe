"""Damaged M2 and CGED files: each is read for what it says, or refused with its name and line."""

import random
import re

import pytest

from copygec.errors import InputError
from copygec.scoring import format_m2, score_cged, score_maxmatch
from copygec.scoring.cged.diagnoses import parse_cged
from copygec.scoring.m2 import parse_m2

M2 = """\
S 我 很 高心 。
A 2 3|||S|||高兴||开心|||REQUIRED|||-NONE-|||0
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1

S 他 去 了 了 学校
T0-A0 他 去 了 学校 。
A 3 4|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 5 5|||M|||。|||REQUIRED|||-NONE-|||0
"""
CGED = "11,\t4,\t4,\tS,\t兴,\t星\n12, correct\n13, 2, 5, W\n13, 7, 7, M, 了\n14,\n"
JUNK = [
    "|",
    "|||",
    "\n",
    "\n\n",
    " ",
    "\t",
    ",",
    "-",
    "0",
    "9" * 5000,
    "²",
    "３",
    "S ",
    "A ",
    "好",
    "\x00",
    "\ufeff",
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(["", *JUNK]) + text[start + rng.choice([0, 1, 1, 4, 30]) :]
    return text.split("\n")


def attempt(parse, lines):
    try:
        return parse(lines, "file")
    except InputError as error:
        place = re.fullmatch(r"file(?::(\d+): .{10,150}|: holds no \w+)", str(error))
        assert place, error
        if place[1]:  # The line named is the first at fault.
            with pytest.raises(InputError, match=f"^file:{place[1]}: "):
                parse(lines[: int(place[1])], "file")
        return None


def test_fuzzed_m2():
    rng = random.Random(0)
    read = 0
    for _ in range(3000):
        lines = damaged(M2, rng)
        if sentences := attempt(parse_m2, lines):
            read += 1
            starts = [line.lstrip("\ufeff").split()[:1] for line in lines]
            assert len(sentences) == starts.count(["S"])
            again = parse_m2("".join(map(format_m2, sentences)).split("\n"), "again")
            assert [each[:2] for each in again] == [each[:2] for each in sentences]
            assert score_maxmatch([" ".join(each.tokens) for each in sentences], sentences).counts[:2] == (
                0,
                0,
            )
    assert 300 < read < 2700


def test_fuzzed_cged():
    rng = random.Random(0)
    read = 0
    for _ in range(3000):
        lines = damaged(CGED, rng)
        if units := attempt(parse_cged, lines):
            read += 1
            spans = re.findall(r"[,\t]\s*(\d+)\s*[,\t]\s*(\d+)\s*[,\t]\s*([RMSW])\b", "\n".join(lines))
            found = [diagnosis[:3] for unit in units.values() for diagnosis in unit]
            assert sorted(found) == sorted((int(start), int(end), kind) for start, end, kind in spans), lines
            assert score_cged(units, units).f == 1
    assert 300 < read < 2700


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A 0 1|||S|||a ||| b|||REQUIRED|||-NONE-|||0", "can't hold '|||'"),
        ("A 0 1|||S|||a||||REQUIRED|||-NONE-|||0", "ends in '|'"),
        ("A 0 1|||S|||a|||REQUIRED", "6 fields"),
        ("A 0 x|||S|||a|||REQUIRED|||-NONE-|||0", "two token offsets"),
        ("A 2 1|||S|||a|||REQUIRED|||-NONE-|||0", "before it starts"),
        ("A 0 1|||S|||a|||REQUIRED|||-NONE-|||me", "annotator id"),
        ("the rest of a broken sentence", "begins with 'S ' or 'A '"),
    ],
)
def test_a_bad_m2_line_is_named(line, cause):
    with pytest.raises(InputError, match=f"^gold:2: .*{re.escape(cause)}"):
        parse_m2(["S x y", line], "gold")


def test_a_dropped_edit_keeps_its_annotator():
    (sentence,) = parse_m2(["S x y", "A 2 3|||S|||a|||REQUIRED|||-NONE-|||4"], "gold")
    assert sentence.annotators == {4: []}
