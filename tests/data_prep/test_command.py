import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from data_prep.__main__ import main

ROOT = Path(__file__).resolve().parents[2]
PAIRS = (
    "我很高心。他有三个书。\t我很高兴。他有三本书。\n"
    "今天天气很好。\t今天天气很好。\n我们吃饭把。\t我们吃饭吧。\n"
)
DEV = "猫胖。狗瘦。\t猫很胖。狗很瘦。\t猫真胖。狗很瘦。\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def files(folder="out"):
    return {path.name: path.read_bytes().decode() for path in Path(folder).iterdir()}


def run(*arguments):
    return CliRunner().invoke(main, ["out", *arguments], catch_exceptions=False)


def prepared(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return files()


def test_every_file_of_a_small_corpus():
    arguments = "--train", str(Path(write("mine.tsv", PAIRS)).resolve()), "--dev", write("dev.tsv", DEV)
    result = run(*arguments, "--dictionary-size", "3", "--show", "1")
    out = files()
    manifest = out.pop("manifest.json")
    assert out == {
        "train.tsv": "我很高心。\t我很高兴。\n他有三个书。\t他有三本书。\n"
        "今天天气很好。\t今天天气很好。\n我们吃饭把。\t我们吃饭吧。\n",
        "train.corpus": "mine\n" * 4,
        "valid.tsv": "猫胖。\t猫很胖。\t猫真胖。\n狗瘦。\t狗很瘦。\n",
        "dev.tsv": DEV,
        "clean.txt": "",
        "valid.txt": "",
        "dict.txt": "。 8\n天 4\n很 4\n",
    }
    assert str(Path.cwd()) not in manifest
    assert json.loads(manifest)["format"] == 1
    digest = hashlib.sha256(out["train.tsv"].encode()).hexdigest()
    assert json.loads(manifest)["contents"] == {
        "train.tsv": {"mine": {"count": 4, "digest": digest}},
        "clean.txt": {},
    }
    # 21 of the 24 target characters are kept, and 14 of the 17 in changed pairs.
    assert "kept from the source: 87.5% (82.4% in changed pairs)" in result.output
    assert "    猫胖。狗瘦。\n  → 猫很胖。狗很瘦。\n  → 猫真胖。狗很瘦。\n" in result.output


def test_clean_text_alone():
    out = prepared("--clean", write("c.txt", "貓很胖。狗很瘦。\n猫很胖。\n***\n我用 iPhone 15。\n"))
    assert out["train.tsv"] == out["valid.tsv"] == out["dev.tsv"] == ""
    assert len(out["valid.txt"].splitlines()) == 1
    assert sorted((out["clean.txt"] + out["valid.txt"]).splitlines()) == [
        "我用iPhone 15。",
        "狗很瘦。",
        "猫很胖。",
    ]
    assert all(len(line.split()) == 2 for line in out["dict.txt"].splitlines())


def test_a_dev_set_is_held_out_whatever_the_order_and_kept_from_clean_text():
    lines = [f"第{chr(0x4E00 + i)}只猫胖。\t第{chr(0x4E00 + i)}只猫很胖。\n" for i in range(40)]
    write("c.txt", "".join(line.split("\t")[1] for line in lines))
    out = prepared("--train", write("a.tsv", "".join(lines)), "--clean", "c.txt")
    source, target = out["dev.tsv"].split()
    assert out["valid.tsv"] == out["dev.tsv"]
    assert source not in out["train.tsv"]
    assert target not in out["clean.txt"] + out["valid.txt"]
    assert prepared("--train", write("a.tsv", "".join(reversed(lines))))["dev.tsv"] == out["dev.tsv"]


def test_test_and_dev_text_is_removed_in_either_script_and_on_either_side():
    write("test.m2", "S 我們 全家 上個 星期天 去 了 動物園 。\n")
    leaks = [
        "听说我们全家上个星期天去了。\t听说我们全家上个星期天去了。\n",
        "我们全家上星期天去动物园。\t我们全家上个星期天去了动物园。\n",
        "鸟飞。狗瘦！\t鸟飞。狗太瘦！\n",
    ]
    write("c.txt", "鱼在游。猫真胖！\n马在跑。\n我們全家上個星期天去了海邊。\n")
    train = write("a.tsv", "".join(leaks))
    out = prepared("--train", train, "--dev", write("d.tsv", DEV), "--test", "m2:test.m2", "--clean", "c.txt")
    assert out["train.tsv"] == "鸟飞。\t鸟飞。\n"
    assert sorted((out["clean.txt"] + out["valid.txt"]).split()) == ["马在跑。", "鱼在游。"]
    steps = {step["step"]: step for step in json.loads(out["manifest.json"])["steps"]}
    assert steps["train: records free of overlap"]["dropped"] == {"in a dev or test set": 2}


def test_an_existing_dictionary_is_copied():
    entries = "猫 9\n， 70\nmadeupword0000 0\n"
    assert (
        prepared("--train", write("a.tsv", PAIRS), "--dictionary", write("d", entries))["dict.txt"] == entries
    )


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("gb18030", "\r\n\r\n"), ("utf-8", "\r")],
)
def test_files_as_users_save_them(encoding, line_end):
    expected = prepared("--train", write("a.tsv", PAIRS))
    assert prepared("--train", write("a.tsv", PAIRS.replace("\n", line_end), encoding)) == expected


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("--train bad", "猫胖。\t猫很\n胖。\n", "bad:2: expected a source and a correction"),
        ("--train bad", "1\t1\t猫胖。\t猫很胖。\n", "bad:1: the first column is a number"),
        ("--train bad", "", "bad: found no Chinese text"),
        ("--train tocfl:bad", PAIRS, "bad: found no Chinese text in the format 'tocfl'"),
        ("--train nlpcc:bad", PAIRS, "bad: most records can't be read in the format 'nlpcc'"),
        ("--train a.tsv --train bad", "猫胖。\t我看不懂这句话。\n", "bad: nothing in it is usable"),
        ("--train bad", "猫胖。\t猫很胖。\n", "no pair is left to train on"),
        ("--train absent", "", "absent: No such file"),
        ("--train .", "", "Is a directory"),
        ("--train wiki:bad", "", "'wiki' is not a format for this option"),
        ("--train bad --encoding ascii", PAIRS, "bad:1: not valid ascii"),
        ("--train a.tsv --test m2:bad", "猫很胖。\n", "bad:1: a line of M2 begins"),
        ("--train a.tsv --dev bad", "猫胖。\t\n", "the dev set has no usable sentence"),
        ("--train a.tsv --dictionary bad", "猫 1\n狗\n", "bad:2: expected a character"),
        ("--train a.tsv --dictionary bad", "猫 1\n小狗 1\n", "bad:2: expected a character"),
        ("--train a.tsv --dictionary bad", "猫 1\n猫 2\n", "bad:2: 猫 is listed twice"),
        ("--clean bad", '{"text": "猫很胖。"}\n', "bad:1: this is JSON"),
        ("--clean bad", "猫很胖。\n", "only one usable sentence"),
        ("--corpora .", "", "holds no known corpus"),
        ("--dev a.tsv", "", "nothing to train on"),
    ],
)
def test_bad_input_is_one_line_and_leaves_the_folder_alone(arguments, content, message):
    before = prepared("--train", write("a.tsv", PAIRS))
    write("bad", content)
    result = run(*arguments.split())
    assert result.exit_code == 1
    assert len(result.output.splitlines()) == 1
    assert message in result.output
    assert files() == before


def test_a_failure_while_writing_replaces_no_file():
    before = prepared("--train", write("a.tsv", PAIRS))
    del before["dict.txt"]
    Path("out/dict.txt").unlink()
    Path("out/dict.txt").mkdir()
    assert run("--clean", write("c.txt", "猫很胖。狗很瘦。")).exit_code == 1
    Path("out/dict.txt").rmdir()
    assert files() == before


def test_a_corpora_folder_gives_each_file_its_role_and_prefers_the_full_lang8():
    write("data/nlpcc2018/data.train.sample", "1\t1\t马跑快。\t马跑得快。\n")
    write("data/nlpcc2018/data.train", "1\t1\t鸟飞高。\t鸟飞得高。\n2\t0\t小鱼在游。\n")
    write("data/sighan/sighan15_test.tsv", "小渔在游。\t小鱼在游。\n")
    write("data/sighan/sighan15_train.tsv", "小描在睡。\t小猫在睡。\n")
    write("data/cged/2021/test_2021.xml", '<TEXT id="1">狗瘦。</TEXT><CORRECTION>狗很瘦。</CORRECTION>')
    out = prepared("--corpora", "data")
    assert out["train.tsv"] == "鸟飞高。\t鸟飞得高。\n小描在睡。\t小猫在睡。\n"
    assert out["train.corpus"] == "lang8\nsighan\n"
    assert out["dev.tsv"] == "狗瘦。\t狗很瘦。\n"


def test_it_runs_as_a_module():
    arguments = [Path("out").resolve(), "--train", Path(write("a.tsv", PAIRS)).resolve()]
    subprocess.run([sys.executable, "-m", "data_prep", *arguments], cwd=ROOT, check=True, capture_output=True)
    assert len(files()["train.tsv"].splitlines()) == 3
