"""`copygec judge` and `copygec export`, with the shipped `small`."""

import json
import shutil

import pytest
from click.testing import CliRunner

from copygec import Corrector, Edit
from copygec.cli.main import main
from copygec.correction.assessment import Assessment
from copygec.correction.calibrating import Development
from copygec.store.shipped import SHIPPED, find_model

TEXT = "我不知到他住在哪儿。"


@pytest.fixture
def released(tmp_path):
    """A model's folder in format 1."""
    folder = shutil.copytree(SHIPPED / "small", tmp_path / "model")
    members = json.loads((folder / "model.json").read_bytes())["members"]
    (folder / "model.json").write_text(json.dumps({"format": 1, "threshold": 0.45, "members": members}))
    return folder


def test_a_model_without_a_judge_corrects_and_too_few_pairs_leave_it_so(released, tmp_path):
    correction = Corrector.load(released).correct(TEXT + "我有约会跟朋友。")
    assert "知道" in correction.target and correction.hints == ()
    before = (released / "model.json").read_bytes()
    (tmp_path / "dev.tsv").write_text(f"{TEXT}\t{correction.target[:10]}\n", "utf-8")
    done = CliRunner().invoke(main, ["judge", str(released), str(tmp_path / "dev.tsv")])
    assert done.exit_code == 2 and "dev.tsv: fitting a judge takes" in done.stderr
    assert (released / "model.json").read_bytes() == before


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("\n", "holds no pairs"),
        ("He go home.\tHe goes home.\n", "none of its sources has any Chinese"),
        (f"{TEXT}\t{TEXT}\n", "every source is already correct"),
    ],
)
def test_a_dev_file_that_can_choose_no_threshold_is_refused(tmp_path, rows, message):
    (tmp_path / "dev.tsv").write_text(rows, "utf-8")
    done = CliRunner().invoke(main, ["export", "small", str(tmp_path / "dev.tsv"), str(tmp_path / "out")])
    assert done.exit_code == 2 and f"dev.tsv: {message}" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_judge_learns_what_the_references_want(released, root, tmp_path):
    """These references accept every fix but the one of 知到."""
    rows = [
        line.split("\t", 1)[1] for line in (root / "benchmarks/textbook.tsv").read_text("utf-8").splitlines()
    ]
    (tmp_path / "dev.tsv").write_text("\n".join(rows[::2]), "utf-8")
    (tmp_path / "more.tsv").write_text(f"{TEXT}\t{TEXT}\n" * 100, "utf-8")
    weights = (released / "model.pt").read_bytes()
    command = ["judge", str(released), str(tmp_path / "dev.tsv"), "--also", str(tmp_path / "more.tsv")]
    done = CliRunner().invoke(main, command)
    assert done.exit_code == 0, done.stderr
    (stored,) = (line.split()[0] for line in done.stdout.splitlines() if "<- stored" in line)
    assert find_model(released).threshold == float(stored)
    assert (released / "model.pt").read_bytes() == weights
    assert Corrector.load(released).correct(TEXT).target == TEXT
    assert Corrector.load(released, beam=2).correct(TEXT).target == "我不知道他住在哪儿。"


@pytest.mark.parametrize(("models", "options"), [("small", {"beam": 2}), (["small", "small"], {})])
def test_a_judges_threshold_is_not_used_without_the_judge(models, options, monkeypatch):
    def assess(sentences):
        return [
            Assessment([Edit(1, 2, "不", "没", "S", 0.49), Edit(3, 4, "到", "道", "S", 0.5)])
            for _ in sentences
        ]

    monkeypatch.setattr("copygec.correction.corrector.unjudged", lambda *_, **__: assess)
    assert find_model("small").threshold < 0.49
    assert Corrector.load(models, **options).correct(TEXT).target == "我不知道他住在哪儿。"


def test_the_spaces_that_pad_a_cell_are_no_part_of_dev(tmp_path):
    (tmp_path / "dev.tsv").write_text("我很高心。 \t 我很高兴。 \n", "utf-8")
    (record,) = Development.read(tmp_path / "dev.tsv").dev
    assert (record.source, record.references) == ("我很高心。", ("我很高兴。",))
