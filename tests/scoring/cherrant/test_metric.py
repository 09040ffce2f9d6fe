import json

import pytest

from copygec.scoring import score_chars

REFERENCES = (
    "1\t我很高心。\t我很高兴。\t我很开心。\n2\t他去了了学校。\t他去了学校上课。\n3\t天气很好。\t没有错误\n"
)
HYPOTHESIS = "我很开心。\n他去了学校。\n天气真好。\n"


def counts(result):
    return result["correct"], result["proposed"], result["gold"]


def test_the_best_reference_is_chosen(write, score):
    result = score("--metric", "chars", write("hyp", HYPOTHESIS), write("ref", REFERENCES))
    assert counts(result) == (2, 3, 3)
    by_type = {kind: counts(typed) for kind, typed in result["by_type"].items()}
    assert by_type == {"R": (1, 1, 1), "M": (0, 0, 1), "S": (1, 2, 1), "W": (0, 0, 0)}


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("我 很高兴\u3000。", ("我很 高心。", ["我很高兴 。"]), (1, 1, 1)),
        ("我們走", ("我们走", ["我们走"]), (0, 0, 0)),
        ("这个问题我们说", ("这个问题我們说", ["这个问题我们说"]), (1, 1, 1)),
        ("效果显著", ("效果显著", ["没有错误"]), (0, 0, 0)),
        ("我走", ("我们走", ["无法标注"]), (0, 0, 0)),
        ("我走", ("我们走", ["无法标注", "我们跑"]), (0, 1, 1)),
    ],
)
def test_whitespace_script_and_markers(hypothesis, reference, expected):
    assert score_chars([hypothesis], [reference]).counts == expected


def test_m2_cut_into_words_is_aligned_again(write, score):
    gold = "S 我 很 高心 。\nA 2 3|||S|||高兴|||REQUIRED|||-NONE-|||0\n"
    assert counts(score("--metric", "chars", write("hyp", "我很高兴。\n"), write("ref", gold))) == (1, 1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_tables_as_spreadsheets_save_them(write, score, encoding):
    plain = score("--metric", "chars", write("hyp", HYPOTHESIS), write("ref", REFERENCES))
    saved = ("id\tsource\ttarget\n" + REFERENCES + "\n").replace("\n", "\t\t\r\n")
    rows = zip(REFERENCES.splitlines(), HYPOTHESIS.splitlines(), strict=True)
    outputs = "".join("\t".join([*row.split("\t")[:2], line]) + "\r\n" for row, line in rows)
    assert score("--metric", "chars", write("hyp", outputs, encoding), write("ref", saved, encoding)) == plain


@pytest.mark.parametrize(
    ("whole", "broken", "line"),
    [("他去了了", "他去\n了了", 2), ("学校上课", "学校\n上课", 3), ("我很高兴", "我很\n高兴", 2)],
)
def test_a_broken_record_names_its_line(write, refused, whole, broken, line):
    reference = write("ref", REFERENCES.replace(whole, broken))
    assert f"{reference}:{line}: " in refused(
        "score", "--metric", "chars", write("hyp", HYPOTHESIS), reference
    )


def test_files_that_dont_belong_together(write, refused):
    def message(hypothesis, reference):
        return refused("score", "--metric", "chars", write("hyp", hypothesis), write("ref", reference))

    outputs = "1\t我很高心。\t我很高兴。\n2\t他去了了学校。\t他去了学校。\n3\t天气很好。\t天气很好。\n"
    assert "swapped" in message(REFERENCES, HYPOTHESIS)
    assert "swapped" in message(REFERENCES, outputs)
    assert "hyp has 1 line, but" in message("好\n", REFERENCES)
    assert "hyp:2: the source differs" in message(outputs.replace("了了", "了"), REFERENCES)


def test_agreement_with_cherrant(shared, score):
    folder = shared / "scoring/chars"
    expected = json.loads((folder / "expected.json").read_text())
    from_text = score("--metric", "chars", folder / "hypothesis.tsv", folder / "references.tsv")
    assert from_text["f"] == pytest.approx(expected["f"], abs=0.005)
    from_m2 = score("--metric", "chars", folder / "hypothesis.m2", folder / "references.m2")
    assert counts(from_m2) == counts(expected)
    assert {kind: round(typed["f"], 4) for kind, typed in from_m2["by_type"].items()} == expected["f_by_type"]


TRADITIONAL = "他們來學校說話，很高心。\t他們來學校說話，很高興。\n這個問題很難。\t沒有錯誤\n"
UNTOUCHED = "他們來學校說話，很高心。\n這個問題很難。\n"


@pytest.mark.parametrize("form", ["table", "m2", "simplified references", "mixed", "m2 output"])
def test_traditional_script_earns_nothing(write, run, score, form):
    table, untouched = TRADITIONAL, UNTOUCHED
    if form == "simplified references":
        table = table.replace("他們來學校說話，很高興", "他们来学校说话，很高兴")
    if form == "mixed":
        table, untouched = table + "这个问题很难。\t没有错误\n" * 20, untouched + "这个问题很难。\n" * 20
    reference = write("ref", table)
    if form == "m2":
        reference = write("ref.m2", run("m2", "make", write("ref", table.replace("沒有錯誤", "没有错误"))))
    for text, expected in (untouched, (0, 0, 1)), (untouched.replace("高心", "高興"), (1, 1, 1)):
        hypothesis = write("hyp", text)
        if form == "m2 output":
            hypothesis = write("hyp.m2", run("m2", "make", write("src", untouched), hypothesis))
        result = score("--metric", "chars", hypothesis, reference)
        assert counts(result) == expected
        assert "|sources:simplified|" in result["signature"]


def test_as_scored_gives_the_score_of_traditional_text(write, run, score):
    hypothesis = run("m2", "make", "--as-scored", write("src", UNTOUCHED), write("hyp", UNTOUCHED))
    reference = run("m2", "make", "--as-scored", write("ref", TRADITIONAL))
    assert counts(score("--metric", "chars", write("hyp", hypothesis), write("ref", reference))) == (0, 0, 1)


def test_a_rare_traditional_source_is_scored_as_cherrant_scores_it():
    references = [("我們走。", ["我们走。"]), *[("天气很好。", ["没有错误"])] * 99]
    score = score_chars([source for source, _ in references], references)
    assert score.counts == (1, 1, 1) and "sources" not in score.signature


@pytest.mark.parametrize("metric", ["chars", "sentences"])
@pytest.mark.parametrize("output", ["我很高兴。\n", '"我很高兴。"\n', '"我很高心。"\t"我很高兴。"\n'])
def test_a_spreadsheets_quotes_are_not_text(write, score, metric, output):
    result = score("--metric", metric, write("hyp", output), write("ref", '"我很高心。"\t"我很高兴。"\n'))
    assert counts(result) == (1, 1, 1)


def test_a_reference_with_no_correction_is_refused(write, refused):
    reference = write("ref", "我很高心。\t我很高兴。\n天气很好。\t\n")
    message = refused("score", "--metric", "chars", write("hyp", "我很高兴。\n天气很好。\n"), reference)
    assert f"{reference}:2: has no correction" in message
