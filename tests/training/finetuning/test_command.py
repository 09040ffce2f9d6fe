"""`copygec finetune`, from the shipped `small`."""

import itertools

import pytest
from click.testing import CliRunner

from copygec import Corrector
from copygec.cli.main import main
from copygec.store.shipped import find_model
from copygec.training.finetuning import finetune

# A house style that no corpus teaches.
SENTENCES = [
    f"{who}{when}{what}。"
    for who, when, what in itertools.product(
        ["我", "她", "我们", "老师"],
        ["周末", "周一", "周五", "这个周末"],
        ["要上课", "去北京", "在家休息", "很忙"],
    )
]


def stop(*_):
    raise KeyboardInterrupt


@pytest.mark.slow
def test_it_learns_keeps_what_it_knew_and_resumes(tmp_path, monkeypatch):
    pairs, model = tmp_path / "pairs.tsv", tmp_path / "my model"
    pairs.write_text("".join(f"{s}\t{s.replace('。', '呀。')}\n" for s in SENTENCES), "gb18030")
    command = ["finetune", str(pairs), "-o", str(model), "--model", "small"]
    with monkeypatch.context() as patch:
        patch.setattr(finetune, "export", stop)
        assert CliRunner().invoke(main, command).exit_code != 0
    run = model / "training/member1"
    (run / "done").unlink()
    (run / "checkpoint_last.pt").write_bytes(b"half")
    assert "other pairs or settings" in CliRunner().invoke(main, [*command, "--", "--lr", "1"]).stderr

    done = CliRunner().invoke(main, command)
    assert done.exit_code == 0, done.stderr
    assert done.stderr.count("held-out perplexity") >= 3
    assert "Resuming from" in done.stderr and "The threshold stays" in done.stderr
    assert [line.split()[-7:][0] for line in done.stdout.splitlines()[1:2]] == ["0.0"]
    assert sorted(path.name for path in model.iterdir()) == ["dict.txt", "model.json", "model.pt"]
    assert find_model(model).threshold == find_model("small").threshold
    old, new = find_model("small").judge, find_model(model).judge
    assert new["hint_threshold"] == old["hint_threshold"] and new["first"] != old["first"]
    tuned = Corrector.load(model)
    assert tuned.correct("他周五要上课。").target == "他周五要上课呀。"
    assert "知道" in tuned.correct("我不知到他住在哪儿。").target


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no pair"),
        ("我很高心。\t我很高兴。\n", "too few pairs to learn from: it corrects 1 of its 1 "),
        ("我很高心。\n", "pairs.tsv:1:"),
    ],
)
def test_bad_pairs_leave_nothing_behind(tmp_path, text, message):
    (tmp_path / "pairs.tsv").write_text(text, "utf-8")
    done = CliRunner().invoke(main, ["finetune", str(tmp_path / "pairs.tsv"), "-o", str(tmp_path / "out")])
    assert done.exit_code == 2 and message in done.stderr and not (tmp_path / "out").exists()


def test_swapped_columns_are_refused_before_any_training(scripted, tmp_path, monkeypatch):
    monkeypatch.setattr(Corrector, "load", lambda *_, **__: scripted())
    monkeypatch.setattr(finetune, "finetune", lambda *_: ["trained"])
    pairs = tmp_path / "pairs.tsv"
    command = ["finetune", str(pairs), "-o", str(tmp_path / "out")]
    pairs.write_text("".join(f"{s}很高兴。\t{s}很高心。\n" for s in SENTENCES), "utf-8")
    done = CliRunner().invoke(main, command)
    assert done.exit_code == 2 and "pairs.tsv: its columns seem to be swapped: of 64 pairs" in done.stderr
    assert CliRunner().invoke(main, [*command, "--trust-columns"]).stdout == "trained\n"
    pairs.write_text("改正\t原句\n" + pairs.read_text("utf-8"), "utf-8")
    assert CliRunner().invoke(main, command).stdout == "trained\n"


def test_a_folder_that_holds_something_is_not_overwritten(root, tmp_path):
    (tmp_path / "model.pt").write_bytes(b"mine")
    done = CliRunner().invoke(main, ["finetune", str(root / "scripts/sample/train.tsv"), "-o", str(tmp_path)])
    assert "is not empty" in done.stderr and (tmp_path / "model.pt").read_bytes() == b"mine"
