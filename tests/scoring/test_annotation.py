import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.scoring import annotate, corrected_text, format_m2
from copygec.scoring.annotation import source_text
from copygec.scoring.m2 import parse_m2

PARTS = [
    "我",
    "我们",
    "學校",
    "喜欢",
    "。",
    " ",
    "\t",
    "\u3000",
    "\u2028",
    "|",
    "|||",
    "-NONE-",
    "iPhone",
    "𠮷",
    "S ",
    "A",
]


def test_the_file_for_two_annotators(write, run):
    files = write("src", "他喜欢非常你。\n"), write("a", "他非常喜欢你！\n"), write("b", "他喜欢非常你。\n")
    assert run("m2", "make", "--unit", "word", *files) == (
        "S 他 喜欢 非常 你 。\n"
        "A 1 3|||W|||非常 喜欢|||REQUIRED|||-NONE-|||0\n"
        "A 4 5|||S|||！|||REQUIRED|||-NONE-|||0\n"
        "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1\n\n"
    )


@pytest.mark.parametrize("unit", ["char", "word"])
def test_a_round_trip_loses_nothing(unit):
    rng = random.Random(0)
    for _ in range(500):
        source, *targets = ("".join(rng.choices(PARTS, k=rng.randint(0, 7))) for _ in range(3))
        (sentence,) = parse_m2(format_m2(annotate(source, targets, unit)).split("\n"), "made")
        assert source_text(sentence) == source
        assert [corrected_text(sentence, who) for who in (0, 1)] == targets


def test_a_round_trip_through_the_commands(write, run):
    made = write("made.m2", run("m2", "make", write("pairs", "7\t我用 iPhone。\t我用iPhone 15。\t無法\n")))
    assert run("m2", "apply", "--source", made) == "我用 iPhone。\n"
    assert run("m2", "apply", made) == "我用iPhone 15。\n"
    assert run("m2", "apply", "--annotator", 1, "--tokens", made) == "無 法\n"


@pytest.mark.parametrize("token", ["|||", "||", "-NONE-"])
def test_a_token_that_m2_would_misread_is_refused_by_name(write, refused, token):
    targets = write("targets", f"a b\na {token}\n")
    message = refused("m2", "make", "--unit", "token", write("sources", "a b\na b\n"), targets)
    assert f"{targets}:2: " in message
    assert repr(token) in message


def test_apply_takes_the_first_of_cherrants_alignments(write, run):
    made = "S 提 别 是\nT0-A0 更 别 提\n{}{}T0-A1 更 别 提\n{}{}".format(
        *(
            f"A {edit}|||REQUIRED|||-NONE-|||0\n"
            for edit in ("0 1|||S|||更", "2 3|||S|||提", "0 0|||M|||更", "0 3|||S|||别 提")
        )
    )
    assert run("m2", "apply", write("made.m2", made)) == "更别提\n"


def test_apply_takes_a_repeated_edit_once_and_refuses_overlaps(write, run, refused):
    edit = "A {}|||S|||x|||REQUIRED|||-NONE-|||0\n".format
    assert run("m2", "apply", write("m2", "S a b c\n" + edit("0 2") + edit("0 2"))) == "xc\n"
    path = write("m2", "S a\n\nS a b c\n" + edit("0 2") + edit("1 3"))
    assert f"{path}:3: annotator 0's edit 1 3 overlaps" in refused("m2", "apply", path)
    assert "no annotator 4, only 0" in refused("m2", "apply", "--annotator", 4, path)


def test_errant_compare_gives_our_counts(write, run, score):
    program = Path(sys.executable).with_name("errant_compare")
    if not program.exists():
        pytest.skip("needs errant: pip install -e '.[errant]'")
    rng = random.Random(0)
    words = ["我", "我们", "的", "在", "再", "学校", "喜欢", "看", "书", "了", "，", "很", "好"]
    outputs, references = [], []
    for number in range(200):
        source = rng.choices(words, k=8)
        changes = {rng.randrange(8): rng.choice(["", *words]) + rng.choice(["", "", "也"]) for _ in range(4)}
        texts = [
            "".join(changes.get(i, word) if rng.random() < share else word for i, word in enumerate(source))
            for share in (0, 0.5, 0.5, 0.7)
        ]
        outputs.append("\t".join([str(number), *texts[:2]]) + "\n")
        references.append("\t".join([str(number), texts[0], *texts[2:]]) + "\n")
    tables = write("hyp", "".join(outputs)), write("ref", "".join(references))

    for flag in ("--as-scored", "--unit=word"):
        made = [write(Path(path).name + ".m2", run("m2", "make", flag, path)) for path in tables]
        done = subprocess.run(
            [program, "-hyp", made[0], "-ref", made[1]], capture_output=True, text=True, check=True
        )
        right, wrong, missed = map(
            int, re.search(r"^(\d+)\t(\d+)\t(\d+)\t", done.stdout, re.MULTILINE).groups()
        )
        assert min(right, wrong, missed) > 20
        ours = score("--metric", "chars", *(tables if flag == "--as-scored" else made))
        assert (ours["correct"], ours["proposed"], ours["gold"]) == (right, right + wrong, right + missed)


def test_a_damaged_first_id_is_not_taken_for_a_source(write, refused):
    path = write("pairs", "about 1\t高心\t高兴\n2\t在见\t再见\n")
    assert f"{path}:1: expected an id" in refused("m2", "make", path)


def test_quotes_are_a_spreadsheets_only_if_doubled_or_on_the_id_too(write, run):
    path = write("pairs", '1\t"好"\t"好啊"\n2\t好\t"他说""好"""\n"3"\t"好"\t"很好"\n')
    assert run("m2", "apply", write("made.m2", run("m2", "make", path))) == '"好啊"\n他说"好"\n很好\n'


def test_a_blank_line_means_that_the_annotator_gave_no_correction(write, run):
    files = write("src", "高心\n在见\n好\n"), write("a", "高兴\n\n \n"), write("b", "\n再见\n\n")
    assert run("m2", "make", *files) == (
        "S 高 心\nA 1 2|||S|||兴|||REQUIRED|||-NONE-|||0\n\n"
        "S 在 见\nA 0 1|||S|||再|||REQUIRED|||-NONE-|||1\n\n"
        "S 好\nA -1 -1|||NA|||-NONE-|||REQUIRED|||-NONE-|||0\n\n"
    )


def test_a_blank_line_in_the_only_corrections_deletes_the_sentence_with_a_note(write):
    output = write("hyp", "高兴\n\n")
    result = CliRunner().invoke(main, ["m2", "make", write("src", "高心\n在见\n"), output])
    assert "A 0 2|||R|||-NONE-" in result.stdout
    assert f"{output}:2: a sentence's only correction is blank" in result.stderr
