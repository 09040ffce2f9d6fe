import json

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.errors import InputError
from copygec.output.submissions import as_submission, read_task

TEXTS = ["我很高心。他很很忙。", "天气很好。", '"知到"了']


def submit(corrector, folder, form, text, encoding="utf-8"):
    (folder / "input").write_bytes(text.encode(encoding))
    units = read_task(str(folder / "input"), form, None)
    written = "".join(as_submission(units, corrector.correct_many(units.values()), form))
    (folder / "submission").write_text(written, "utf-8")
    return written


def score(folder, metric, reference, *options):
    (folder / "reference").write_text(reference, "utf-8")
    files = [str(folder / name) for name in ("submission", "reference")]
    done = CliRunner().invoke(main, ["score", "--json", "--metric", metric, *options, *files])
    return [json.loads(done.stdout)[key] for key in ("correct", "proposed", "gold")]


@pytest.mark.parametrize(
    ("above", "row", "encoding"),
    [("", "(sid=00{})\t{}\n", "utf-8"), ("id\ttext\r\n", "00{}\t{}\t\r\n\r\n", "utf-16")],
)
def test_cged_gets_diagnoses_that_the_scorer_reads_back(scripted, tmp_path, above, row, encoding):
    text = above + "".join(row.format(*each) for each in enumerate(TEXTS, 1))
    lines = submit(scripted(), tmp_path, "cged", text, encoding).splitlines()
    assert lines == ["001, 4, 4, S, 兴", "001, 8, 8, R", "002, correct", "003, 3, 3, S, 道"]
    assert list(read_task(str(tmp_path / "input"), "cged", None).values()) == TEXTS
    assert score(tmp_path, "cged", "001, 4, 4, S, 兴\n002, correct\n003, 3, 3, S, 道\n") == [2, 3, 2]


def test_a_line_that_the_task_repeats_is_answered_once(scripted, tmp_path):
    assert submit(scripted(), tmp_path, "cged", "7\t我很高心。\n" * 2) == "7, 4, 4, S, 兴\n"


@pytest.mark.parametrize("row", ["{}\n", "7\t{}\n"])
def test_sentences_are_scored_line_for_line_against_such_an_input(tmp_path, row):
    (tmp_path / "input").write_text("7\t我很高心。\n" * 2, "utf-8")
    (tmp_path / "submission").write_text(row.format("我很高兴。") * 2, "utf-8")
    assert score(tmp_path, "cged", "7, 4, 4, S, 兴\n", "--source", str(tmp_path / "input")) == [1, 1, 1]


def test_mucgec_gets_its_three_columns_even_from_a_file_with_references(scripted, tmp_path):
    reference = f"1\t{TEXTS[0]}\t我很高兴。他很很忙。\n2\t{TEXTS[1]}\t没有错误\n"
    written = submit(scripted(), tmp_path, "mucgec", reference)
    assert written == f"1\t{TEXTS[0]}\t我很高兴。他很忙。\n2\t天气很好。\t天气很好。\n"
    assert score(tmp_path, "chars", reference) == [1, 2, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("我很高心。\n", "input:1: expected an id"),
        ("1\t甲\n1\t乙\n", "input:2: .*twice"),
        ("", "no sentences"),
    ],
)
def test_a_file_that_is_no_tasks_input_is_refused(scripted, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        submit(scripted(), tmp_path, "cged", text)
