import gzip
import json
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def model(lm):
    lm("train", "goods.txt", "--order", 2, "--unit", "word", "--smoothing", "none", "-o", "model")
    return Path("model")


def report(text):
    return {name: float(value) for name, value in (line.split(": ") for line in text.splitlines())}


@pytest.mark.parametrize("text", ["商品 和 服务", "商品和服务", " 商品\u3000和\t服务\n"])
@pytest.mark.slow
def test_the_worked_example(lm, model, text):
    assert lm("prob", model, text, "--exact").splitlines() == [
        "P(商品 | <s>) = 2/3",
        "P(和 | 商品) = 1/2",
        "P(服务 | 和) = 1/2",
        "P(</s> | 服务) = 1/2",
        "P(sentence) = 1/12",
    ]
    assert lm("prob", model, text).endswith("= 0.0833333\n")


@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_an_unseen_history_gives_zero(lm, model, flags):
    assert lm("prob", model, "飞机", *flags) == "P(飞机 | <s>) = 0\nP(</s> | 飞机) = 0\nP(sentence) = 0\n"


def test_a_long_sentence_neither_underflows_nor_passes_pythons_limit_on_digits(lm):
    lm("train", "goods.txt", "--smoothing", "add-one", "-o", "m")
    text = "飞机 " * 6000  # 1/10, then 1/7 for each token after an unknown word.
    assert lm("prob", "m", text, "--exact").endswith(f"= 1/{Decimal(10 * 7**6000)}\n")
    assert lm("prob", "m", text).endswith(f"= {1 / Decimal(10 * 7**6000):.6g}\n")


def test_perplexity(lm, model):
    # The sentences have probabilities 1/12, 1/3 and 1/12.
    assert report(lm("perplexity", model, "goods.txt"))["perplexity"] == round(432 ** (1 / 12), 4)
    Path("new.txt").write_text("商品 飞机\n", "utf-8")
    unsmoothed = report(lm("perplexity", model, "new.txt"))
    assert (unsmoothed["tokens of probability 0"], unsmoothed["perplexity"]) == (2, np.inf)
    lm("train", "goods.txt", "--smoothing", "add-one", "-o", "m.arpa")
    assert report(lm("perplexity", "m.arpa", "new.txt", "new.txt")) == {
        "sentences": 2,
        "tokens": 6,
        "unknown tokens": 2,
        "tokens of probability 0": 0,
        "perplexity of known tokens": round((10 / 3 * 7) ** (1 / 2), 4),
        "perplexity": round((10 / 3 * 9 * 7) ** (1 / 3), 4),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_corpus_as_users_save_it(lm, model, encoding):
    text = Path("goods.txt").read_text("utf-8").replace(" ", "  ").replace("\n", "  \r\n\r\n")
    Path("saved.txt").write_bytes(text.encode(encoding))
    lm("train", "saved.txt", "--smoothing", "none", "-o", "again")
    assert Path("again").read_bytes() == model.read_bytes()


def test_raw_text_is_cut_by_jieba_unless_told_not_to(lm):
    Path("raw.txt").write_text("我们用 iPhone 学习\n我们喜欢音乐\n", "utf-8")
    lm("train", "raw.txt", "--smoothing", "none", "-o", "m")
    assert lm("prob", "m", "我们 喜欢 音乐", "--exact").startswith(
        "P(我们 | <s>) = 1\nP(喜欢 | 我们) = 1/2\n"
    )
    lm("train", "raw.txt", "--smoothing", "none", "-o", "m", "--no-segment")
    assert lm("prob", "m", "我们喜欢音乐", "--exact", "--no-segment").startswith(
        "P(我们喜欢音乐 | <s>) = 1/2\n"
    )


@pytest.mark.parametrize("marker", ["<s>", "</s>", "<unk>", "<UNK>"])
def test_a_literal_marker_is_refused_as_a_word_and_kept_as_characters(lm, model, marker):
    Path("bad.txt").write_text(f"商品 和 服务\n\n商品 和 {marker}\n", "utf-8")
    assert f"bad.txt:3: {marker} is reserved" in lm("train", "bad.txt", "-o", "m", status=2)
    assert f"{marker} is reserved" in lm("prob", model, f"商品 和 {marker}", status=2)
    lm("train", "bad.txt", "--unit", "char", "--smoothing", "none", "-o", "m.arpa")
    assert "P(< | 和) = 0.5" in lm("prob", "m.arpa", f"商品和{marker}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train missing.txt -o m", "missing.txt: No such file"),
        ("train blank.txt -o m", "blank.txt: holds no sentences"),
        ("train nul.txt -o m --encoding utf-8", "nul.txt:2: holds a NUL"),
        ("train goods.txt -o goods.txt", "both a corpus and the output"),
        ("train goods.txt -o nowhere/m", "nowhere/m: No such file"),
        ("train goods.txt -o m.arpa.gz", "uncompressed"),
        ("prob goods.txt 和", "goods.txt: is neither"),
        ("prob m.gz 和", "m.gz: is compressed"),
        ("prob cut 和", "cut: is damaged"),
        ("prob m.arpa 和 --exact", "need counts"),
        ("prob model 商品\n和", "several lines"),
        ("prob model \udcc9", "not valid"),
    ],
)
def test_bad_input(lm, model, arguments, message):
    Path("blank.txt").write_text("\n \n")
    Path("nul.txt").write_text("a\nb\0\n")
    Path("m.gz").write_bytes(gzip.compress(b"\\data\\"))
    Path("cut").write_bytes(model.read_bytes()[:-100])
    lm("train", "goods.txt", "-o", "m.arpa")
    assert message in lm(*arguments.split(" "), status=2)


def test_an_archive_is_checked_and_never_unpickled(lm, model):
    class Trap:
        def __reduce__(self):
            return Path.touch, (Path("unpickled"),)

    with np.load(model) as archive:
        arrays = dict(archive)
    newer = json.dumps(json.loads(arrays["header"].tobytes()) | {"version": 2}).encode()
    for change, message in [
        ({"header": np.frombuffer(newer, np.uint8)}, "format version 2"),
        ({"keys_2": arrays["keys_2"][::-1]}, "is damaged"),
        ({"header": np.array([Trap()])}, "is damaged"),
    ]:
        np.savez("changed.npz", **arrays | change)
        assert message in lm("prob", "changed.npz", "和", status=2)
    assert not Path("unpickled").exists()


@pytest.mark.slow
def test_training_imports_no_torch(run, tmp_path):
    command = sys.executable, "-X", "importtime", "-m", "copygec", "lm", "train", "-", "-o", tmp_path / "m"
    imports = run(*command, stdin="商品 和 服务\n").stderr
    assert "copygec.research.lm.model" in imports and "torch" not in imports


def test_a_sentence_given_in_an_ascii_locale(run, model):
    command = sys.executable, "-m", "copygec", "lm", "prob", model.resolve(), "商品 和 服务", "--exact"
    assert run(*command, LC_ALL="C", PYTHONUTF8="0").stdout.startswith("P(商品 | <s>) = 2/3\n")


def test_the_pku_corpus_as_it_is(lm, shared):
    path = shared / "data/pku/pku_test_gold.txt"
    lines = [line.split() for line in path.read_text("gb18030").splitlines() if line.strip()]
    lm("train", path, "-o", "m")
    found = report(lm("perplexity", "m", path))
    assert (found["sentences"], found["tokens"]) == (len(lines), sum(map(len, lines)) + len(lines))
