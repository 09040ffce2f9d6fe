import pytest
from click.testing import CliRunner

from copygec.cli.main import main

# The add-one unigram of "甲甲甲乙" gives 甲 1/2, 乙 1/4 and the end 1/4. The means of log₂ are -1.5 for the
# sentence 甲 and -2 for 乙, so 甲 makes up its 0.12 once the weight passes 0.24.
NBEST = "log line\r\nD-1\t-1.0\t\r\nS-0\t乙\r\nD-0\t-1.0\t乙\r\nD-0\t-1.12\t甲\r\n"


@pytest.fixture
def rerank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus").write_text("甲甲甲乙\n", "utf-8")
    (tmp_path / "dev").write_text("乙\t甲\n丙\t丙\n", "utf-8")
    CliRunner().invoke(
        main, ["lm", "train", "corpus", "--order=1", "--unit=char", "--smoothing=add-one", "-o", "lm"]
    )

    def rerank(*flags, nbest=NBEST):
        (tmp_path / "nbest").write_bytes(nbest.encode("utf-8-sig"))
        return CliRunner().invoke(main, ["rerank", "lm", "nbest", *flags])

    return rerank


@pytest.mark.parametrize(("weight", "output"), [("0", "乙\n\n"), ("0.23", "乙\n\n"), ("0.25", "甲\n\n")])
def test_the_weight_decides(rerank, weight, output):
    assert rerank("--weight", weight).stdout == output


def test_tuning_takes_the_least_weight_with_the_best_score(rerank):
    result = rerank("--tune", "nbest", "dev")
    assert result.stderr == "weight 0.3: dev F0.5 0.00 -> 55.56\n" and result.stdout == "甲\n\n"


@pytest.mark.parametrize(
    ("nbest", "message"),
    [
        ("甲\n", "nbest: has no D- lines"),
        ("D-0\t-1\t甲\nD-2\t-1\t甲\n", "nbest: has no D-1"),
        ("D-0\t甲\n", "nbest:1: expected D-"),
        ("D-0\t-1\t甲\n", "nbest: has 1 sentences, but dev has 2"),
    ],
)
def test_a_bad_list_is_named(rerank, nbest, message):
    result = rerank("--tune", "nbest", "dev", nbest=nbest)
    assert result.exit_code == 2 and message in result.stderr
