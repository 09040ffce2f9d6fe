"""Agreement with the official MaxMatch scorer.

Its counts are for corpora that can't be shipped. Where those are at hand, copygec and `literal.py` are both
held to them. Everywhere, copygec is held to the counts of `literal.py` on a model-written sample, which has
tied paths, choices of correction, a repeated edit, an edit outside its sentence and an empty output.
"""

import json
from pathlib import Path

import pytest

from copygec.m2score import main
from tests.scoring.maxmatch.literal import literal_counts

SAMPLE = Path(__file__).with_name("sample")


@pytest.fixture
def our_counts(capsys):
    def run(hypothesis, reference, **options):
        flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
        assert main(["--json", *flags, str(hypothesis), str(reference)]) == 0
        result = json.loads(capsys.readouterr().out)
        return result["correct"], result["proposed"], result["gold"]

    return run


def official_cases(shared):
    folder = shared / "scoring/maxmatch"
    for case in json.loads((folder / "expected.json").read_text()):
        flag, value = [*case["flags"], "true", "true"][:2]
        options = {flag[2:]: json.loads(value)} if case["flags"] else {}
        files = folder / case["hypothesis"], folder / case["reference"]
        yield files, options, (case["correct"], case["proposed"], case["gold"])


@pytest.mark.parametrize(
    ("hypothesis", "options", "expected"),
    [
        ("careful.txt", {}, (21, 23, 24)),
        ("careful.txt", {"ignore_whitespace_casing": True}, (20, 22, 24)),
        ("hasty.txt", {}, (21, 45, 30)),
        ("hasty.txt", {"max_unchanged_words": 0}, (19, 48, 30)),
        ("hasty.txt", {"ignore_whitespace_casing": True}, (21, 43, 30)),
    ],
)
def test_the_sample(our_counts, hypothesis, options, expected):
    files = SAMPLE / hypothesis, SAMPLE / "gold.m2"
    assert literal_counts(*files, **options) == expected
    assert our_counts(*files, **options) == expected


@pytest.mark.slow
def test_our_counts_are_the_official_ones(shared, our_counts):
    for files, options, expected in official_cases(shared):
        assert our_counts(*files, **options) == expected, files


@pytest.mark.slow
def test_the_literal_counts_are_the_official_ones(shared):
    """It takes as long as the official scorer, so it gets the noisiest output and the loops."""
    cases = [case for case in official_cases(shared) if case[0][0].name.startswith(("nlpcc-noisy", "loop"))]
    assert len(cases) == 3
    for files, options, expected in cases:
        assert literal_counts(*files, **options) == expected, files
