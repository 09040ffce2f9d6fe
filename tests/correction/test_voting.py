import random

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.correction.voting import vote


@pytest.mark.parametrize(
    ("source", "outputs", "min_votes", "expected"),
    [
        # No system wrote the result, but each of its edits has two votes.
        (
            "我很高心，他不知到。",
            ["我很高兴，他不知到。", "我很高心，他不知道。", "你很高兴，他不知道。"],
            None,
            "我很高兴，他不知道。",
        ),
        ("我很高心。", ["我很高兴。", "我很高心。"], None, "我很高心。"),
        ("我很高心。", ["我很高兴。", "我很高心。"], 1, "我很高兴。"),
        ("我很高心。", ["我很高兴。", "我很高兴。", "我很高心。"], 3, "我很高心。"),
        ("我很高心。", ["我很高大。", "我很高兴。", "我很高兴。"], 1, "我很高兴。"),
        ("我很高心。", ["我很高大。", "我很高兴。"], 1, "我很高大。"),
        ("我高兴。", ["我很高兴。", "我真高兴。"], 1, "我很高兴。"),
        ("菜的味好。", ["菜的味道好。", "菜的口感好。"], 1, "菜的味道好。"),
        ("我饭吃了。", ["我吃饭了。", "我吃饭了！", "我饭吃了。"], None, "我吃饭了。"),
        ("\u3000我很高心 ", ["我很高兴", "我很高兴\t", "我很高心"], None, "\u3000我很高兴 "),
        ("<s>𠮷很高心<unk>", ["<s>𠮷很高兴<unk>"], None, "<s>𠮷很高兴<unk>"),
        ("", ["", "好", ""], None, ""),
    ],
)
def test_vote(source, outputs, min_votes, expected):
    assert vote(source, outputs, min_votes) == expected


def test_a_majority_that_agrees_wins_and_the_order_of_systems_does_not_matter():
    rng = random.Random(0)
    for _ in range(500):
        source, a, b, c = ("".join(rng.choices("甲乙丙丁", k=rng.randint(0, 9))) for _ in range(4))
        assert vote(source, [b, a, a, c, a]) == a
        assert vote(source, [a, b, c]) == vote(source, [c, a, b])


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "source").write_text("我今天很高心。\n\n他不知到这件事。\n\n", "utf-8")

    def run(text, *flags, encoding="utf-8"):
        (tmp_path / "a").write_bytes(text.encode(encoding))
        return CliRunner().invoke(
            main, ["vote", "source", "a", "source", "a", *flags], catch_exceptions=False
        )

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_files_as_users_save_them(command, encoding):
    result = command("我今天很高兴。\r\n\r\n他不知道这件事。", encoding=encoding)
    assert result.stdout == "我今天很高兴。\n\n他不知道这件事。\n\n"


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("我很高兴。\n他不知道。\n", [], "a: has 2 lines, but the source source has 4"),
        ("我 很 高兴 。\n\n他 不 知道 。\n", [], "a: only one of this file and the source source is cut"),
        ("", ["--min-votes", "4"], "the number of outputs is 3"),
    ],
)
def test_bad_input(command, text, flags, message):
    result = command(text, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
