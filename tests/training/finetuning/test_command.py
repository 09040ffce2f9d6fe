"""`copygec finetune`, from the shipped `small`."""

import itertools

import pytest
from click.testing import CliRunner

from copygec import Corrector
from copygec.cli.main import main
from copygec.store.shipped import find_model
from copygec.text.table import Record
from copygec.training.finetuning import finetune, scores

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
    assert f"Use it with: copygec correct --model '{model}'" in done.stderr
    assert "Resuming from" in done.stderr and "The threshold stays" in done.stderr
    assert [line.split()[-7:][0] for line in done.stdout.splitlines()[1:2]] == ["0.0"]
    assert sorted(path.name for path in model.iterdir()) == ["dict.txt", "model.json", "model.pt"]
    assert find_model(model).threshold == find_model("small").threshold
    assert find_model(model).judge == find_model("small").judge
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
    monkeypatch.setattr(finetune, "finetune", lambda *_: finetune.Outcome(["trained"], True))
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


@pytest.mark.parametrize(
    ("old", "new", "is_better"),
    [
        ("", "心兴", True),
        ("心兴", "", False),
        ("心兴", "心兴", False),
        ("心兴", "心兴 你您", False),
        ("你您", "", True),
    ],
)
def test_only_a_better_model_is_recommended(scripted, tmp_path, monkeypatch, old, new, is_better):
    def marks(swaps):
        table = {ord(wrong): right for wrong, right in swaps.split()}
        records = [Record(1, "我很高心。", ("我很高兴。",)), Record(2, "你好。", ("你好。",))]
        return scores.mark(scripted(lambda text: text.translate(table)), records)

    outcome = finetune.Outcome([], scores.is_better(marks(old), marks(new)))
    monkeypatch.setattr(finetune, "finetune", lambda *_: outcome)
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("".join(f"{s}很高心。\t{s}很高兴。\n" for s in SENTENCES), "utf-8")
    said = (
        CliRunner()
        .invoke(main, ["finetune", str(pairs), "-o", str(tmp_path / "a"), "--trust-columns"])
        .stderr
    )
    assert ("Use it with" in said, "is no better than base" in said) == (is_better, not is_better)
