import json

import pytest
from click.testing import CliRunner

from copygec.cli.main import main

SOURCES = ["我很高心。", "他不知到这件事。", "天气很好。"]
TARGETS = ["我很高兴。", "他不知道这件事。", "天气很好。"]
ROWS = list(zip(SOURCES, TARGETS, strict=True))


@pytest.fixture(params=["maxmatch", "chars", "sentences", "cged"])
def arguments(request, write, run):
    """The arguments of `score` for some lines of output, under each metric."""
    table = write("ref", "".join(f"{source}\t{target}\n" for source, target in ROWS))
    if request.param == "maxmatch":
        rest = ["--raw", write("gold", run("m2", "make", table))]
    elif request.param == "cged":
        sources = write("input", "".join(f"{n}\t{source}\n" for n, source in enumerate(SOURCES)))
        rest = ["--source", sources, write("truth", "0, 4, 4, S\n1, 4, 4, S\n2, correct\n")]
    else:
        rest = [table]
    return lambda lines: ["--metric", request.param, write("hyp", "\n".join(lines)), *rest]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([json.dumps({"source": s, "target": t}, ensure_ascii=False) for s, t in ROWS], "hyp:1: is JSON"),
        ([json.dumps(row) for row in ROWS], "hyp:1: is JSON"),
        ([json.dumps(TARGETS)], "hyp:1: is JSON"),
        (json.dumps(TARGETS, indent=2).split("\n"), "hyp:1: is JSON"),
        ([f"{target}\t0.9" for target in TARGETS[:2]] + TARGETS[2:], "hyp:1: has columns split by tabs"),
        ([f"{source},{target}" for source, target in ROWS], "begin with a number or their source"),
        ([f"{n}. {target}" for n, target in enumerate(TARGETS)], "begin with a number or their source"),
    ],
)
def test_another_kind_of_file_is_named(arguments, refused, lines, cause):
    assert cause in refused("score", *arguments(lines))


@pytest.mark.parametrize("flags", [[], ["--raw"]])
def test_maxmatch_refuses_a_table(write, refused, flags):
    hypothesis = write("hyp", "我 很 高心 。\t我 很 高兴 。\n")
    assert "hyp:1: has columns" in refused("score", *flags, hypothesis, write("gold", "S 我 很 高心 。\n"))
    assert "--metric chars" in refused("score", *flags, write("text", "我 很 高兴 。\n"), hypothesis)


def test_a_tab_inside_one_sentence_is_only_whitespace(arguments, score):
    assert score(*arguments([*TARGETS[:2], "天气\t很好。"]))["f"] == 1


def test_lines_out_of_order_are_scored_with_a_note(arguments):
    shifted, in_order = (
        CliRunner().invoke(main, ["score", *arguments(lines)])
        for lines in (TARGETS[1:] + TARGETS[:1], TARGETS)
    )
    assert shifted.exit_code == 0 and "3 of 3 lines are unlike their sources" in shifted.stderr
    assert (in_order.exit_code, in_order.stderr) == (0, "")


@pytest.mark.parametrize(
    ("lines", "share"), [(["的"] * 3, "0%"), (["我很高", "他不知到", "天气很"], "56%"), ([" "] * 3, "0%")]
)
def test_output_that_keeps_little_of_its_source_is_scored_with_a_warning(write, run, lines, share):
    table = write("ref", "".join(f"{source}\t{target}\n" for source, target in ROWS))
    files = write("hyp", "\n".join(lines)), write("gold", run("m2", "make", table))
    done = CliRunner().invoke(main, ["score", "--raw", *files])
    assert done.exit_code == 0 and "F0.5" in done.stdout
    assert f"keeps little of its source, {share} of the characters" in done.stderr


def test_a_line_past_the_limit_is_refused_by_number(arguments, refused):
    message = refused("score", *arguments([TARGETS[0], "好" * 10_001, TARGETS[2]]))
    assert "has 10,001 characters, and the most is 10,000" in message
    assert "sentence 2 " in message or "unit 1 " in message


@pytest.mark.parametrize("metric", ["maxmatch", "chars"])
def test_a_long_line_that_is_all_changed_is_refused(write, refused, metric):
    source, output = (" ".join(chr(first + i) for i in range(4000)) for first in (0x4E00, 0x6E00))
    message = refused("score", "--metric", metric, write("hyp", output), write("gold", f"S {source}\n"))
    assert "sentence 1 is too long and too much changed" in message
