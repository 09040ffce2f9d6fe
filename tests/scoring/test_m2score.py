import json
import subprocess
import sys

import pytest

from copygec.m2score import main

GOLD = """\
S 我 很 高心 。
A 2 3|||S|||高兴||开心|||REQUIRED|||-NONE-|||0

S 他 昨天 去 了 了 学校 。
A 4 5|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 6 6|||M|||上课|||REQUIRED|||-NONE-|||0

S 今天 天气 很 好 。
"""
HYPOTHESIS = "我 很 开心 。\n他 昨天 去 了 学校 。\n今天 天气 真 好 。\n"


@pytest.fixture
def counts(capsys):
    def run(*arguments):
        assert main(["--json", *map(str, arguments)]) == 0
        result = json.loads(capsys.readouterr().out)
        return result["correct"], result["proposed"], result["gold"]

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(arguments) == 2
        printed = capsys.readouterr()
        assert not printed.out
        assert printed.err.count("\n") == 1
        return printed.err

    return run


def test_the_process_prints_three_lines_and_loads_nothing_heavy(write):
    files = write("hyp", HYPOTHESIS.replace("真", "很")), write("gold", GOLD)
    command = [sys.executable, "-X", "importtime", "-m", "copygec.m2score", *files]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == "Precision   : 1.0000\nRecall      : 0.6667\nF_0.5       : 0.9091\n"
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "copygec.scoring.maxmatch.search" in imported
    assert not imported & {"torch", "fairseq", "numpy", "jieba", "click"}


def test_verbose_lists_each_edit_without_its_kept_neighbours(write, capsys):
    main(["-v", write("hyp", HYPOTHESIS), write("gold", GOLD)])
    printed = capsys.readouterr().out
    assert "matched     S 2:3  高心 → 开心" in printed
    assert "missed      M 6:6  ∅ → 上课" in printed
    assert "spurious    S 2:3  很 → 真" in printed


@pytest.mark.slow
def test_raw_scores_are_near_the_published_ones(shared, capsys):
    folder = shared / "scoring/raw"
    for case in json.loads((folder / "published.json").read_text()):
        main(["--json", "--raw", str(folder / case["hypothesis"]), str(shared / "data/nlpcc2018/gold.01")])
        assert -0.013 <= json.loads(capsys.readouterr().out)["f"] - case["f"] <= 0.003, case


@pytest.mark.parametrize("repeats", [40, 100])
@pytest.mark.parametrize("raw", [False, True])
def test_a_looping_sentence_is_counted(write, counts, repeats, raw):
    hypothesis = HYPOTHESIS.replace("真 好 。", "很 好 。" + " 天气 很 好 。" * repeats)
    flags = ["--raw"] if raw else []
    assert counts(*flags, write("hyp", hypothesis), write("gold", GOLD)) == (2, 3, 3)


def test_unequal_lengths_name_both_files_and_counts(write, refusal):
    hypothesis, gold = write("hyp", "我 很 高兴 。\n他 去 了 。\n"), write("gold", GOLD)
    assert f"{hypothesis} has 2 lines, but {gold} has 3 sentences" in refusal(hypothesis, gold)


@pytest.mark.parametrize("gold", [GOLD, "S 我 很 高兴 。\n\nS 好 。\n\nS 对 。\n"])
def test_swapped_arguments_are_named(write, refusal, gold):
    assert "swapped" in refusal(write("gold", gold), write("hyp", HYPOTHESIS))


def test_unsegmented_output_names_raw(write, refusal, counts):
    files = write("hyp", HYPOTHESIS.replace(" ", "")), write("gold", GOLD)
    assert "--raw" in refusal(*files)
    assert counts("--raw", *files) == (2, 3, 3)


def test_output_cut_into_characters_names_raw(write, refusal, counts):
    lines = "".join(" ".join(line.replace(" ", "")) + "\n" for line in HYPOTHESIS.splitlines())
    files = write("hyp", lines * 2), write("gold", f"{GOLD}\n{GOLD}")
    assert "--raw" in refusal(*files)
    assert counts("--raw", *files) == (4, 6, 6)


def test_unchanged_raw_text_has_no_edits(write, counts, refusal):
    files = write("hyp", "我很高兴。\n"), write("gold", "S 我 很 高兴 。\n")
    assert counts("--raw", *files) == (0, 0, 0)
    assert "--raw" in refusal(*files)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_files_as_users_save_them(write, counts, encoding, end):
    hypothesis = write("hyp", (HYPOTHESIS + "\n\n").replace("\n", end), encoding)
    gold = write("gold", ("\n" + GOLD.replace("\n\n", "\n \n\n")).replace("\n", end), encoding)
    assert counts(hypothesis, gold) == (2, 3, 3)


def test_a_blank_line_is_an_empty_hypothesis(write, counts):
    assert counts(write("hyp", HYPOTHESIS.replace("我 很 开心 。", "")), write("gold", GOLD)) == (1, 3, 3)


def test_ignore_whitespace_casing(write, counts):
    files = write("hyp", "I like New York\n"), write("gold", "S i like NewYork\n")
    assert counts("--max_unchanged_words", 0, *files) == (0, 2, 0)
    assert counts("--ignore_whitespace_casing", *files) == (0, 0, 0)


def test_beta_changes_the_choice_of_annotator(write, counts):
    # Annotator 0 gives P = 1/2 and R = 1; annotator 1 gives P = 1 and R = 2/5.
    edits = [(0, 0)] + [(i, 1) for i in (0, 2, 4, 6, 8)]
    gold = "".join(f"A {i} {i + 1}|||S|||x|||REQUIRED|||-NONE-|||{who}\n" for i, who in edits)
    files = write("hyp", "x b c d e f g h x\n"), write("gold", "S a b c d e f g h i\n" + gold)
    assert counts(*files) == (2, 2, 5)
    assert counts("--beta", 2, *files) == (1, 2, 1)


@pytest.mark.parametrize("option", [("--beta", "nan"), ("--beta", "-1"), ("--max_unchanged_words", "-1")])
def test_impossible_options_are_refused(write, refusal, option):
    assert option[0][2:] in refusal(*option, write("hyp", HYPOTHESIS), write("gold", GOLD))


def test_a_missing_file_is_named(write, refusal):
    assert "absent.m2: No such file" in refusal(write("hyp", HYPOTHESIS), "absent.m2")
