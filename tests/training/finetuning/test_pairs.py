import pytest

from copygec.errors import InputError
from copygec.text.table import Record
from copygec.training.finetuning.direction import why_swapped
from copygec.training.finetuning.pairs import (
    check_enough,
    general_pairs,
    hold_out,
    prepare,
    unwritable,
    usable_pairs,
)
from copygec.training.finetuning.scores import as_lines, can_choose_threshold, mark
from copygec.training.finetuning.training import length_for


def records(*pairs):
    return [Record(n, source, tuple(targets)) for n, (source, *targets) in enumerate(pairs, 1)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_pairs_that_a_model_cannot_take_are_counted(tmp_path, encoding):
    text = f"我今天很高心。\t我今天很高兴。\r\n\r\n{'长' * 201}\t{'长' * 200}\r\n他不知到。\t\r\n"
    (tmp_path / "pairs").write_bytes(text.encode(encoding))
    kept, notes = usable_pairs(tmp_path / "pairs", None)
    assert kept == records(("我今天很高心。", "我今天很高兴。"))
    assert notes == ["skipped 2 pairs with an empty side, or one of over 200 characters"]


PAIRS = [("我今天很高心。", "我今天很高兴。"), ("他不知到。", "他不知道。"), ("我們說話。", "我们说话。")]


def table(path, above="", row="{}\t{}\n", below=""):
    path.write_text(above + "".join(row.format(*pair) for pair in PAIRS) + below, "utf-8")
    return path


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ({"above": "姓名\t学生的句子\t老师的修改\n", "row": "王芳\t{}\t{}\n"}, ""),
        ({"above": "學生\t老師的修改\t學生的句子\n", "row": "王芳\t{1}\t{0}\n"}, ""),
        ({"row": "{}\t{}\t他不知到要注意\n"}, "left out 3 remarks"),
        ({"row": "{}\t{}（错字）\n"}, "left out 3 remarks"),
        ({"row": "{}\t错别字\t{}\n"}, "left out 3 remarks"),
        ({"below": "天气很好。\t无\n你好。\t√\n"}, "skipped 2 pairs whose correction is nothing like"),
        ({"above": "我的家\t难忘的一天\n"}, "the first on line 1"),
        ({"above": "作文一\t\n"}, "skipped 1 pairs with an empty side"),
    ],
)
def test_names_remarks_and_marks_are_never_trained_on(tmp_path, form, note):
    kept, notes = usable_pairs(table(tmp_path / "pairs", **form), None)
    assert [(r.source, *r.references) for r in kept] == PAIRS
    assert len(notes) == bool(note) and note in "".join(notes)


@pytest.mark.parametrize("row", ["王芳\t{}\t{}\n", "{}\t无\n"])
def test_a_table_of_mostly_such_rows_is_refused(tmp_path, row):
    with pytest.raises(InputError, match="pairs:2: most corrections are nothing like their sentences"):
        usable_pairs(table(tmp_path / "pairs", row=row), None)


def test_a_tab_inside_a_cell_makes_no_column(tmp_path):
    pairs = records(("在见\t了", "再见\t了"))
    prepare(tmp_path, pairs, pairs, ["再"])
    assert (tmp_path / "dev.tsv").read_text("utf-8") == "在见 了\t再见 了\n"


def reviewed(faulty, correct):
    return records(*((f"错{n}", f"对{n}") for n in range(faulty)), *((f"好{n}",) * 2 for n in range(correct)))


def test_a_review_needs_enough_corrections_and_holds_out_both_kinds():
    with pytest.raises(InputError, match="too few pairs to learn from: it corrects 19 of its 119 different"):
        check_enough(reviewed(19, 100) * 2, "pairs")
    check_enough(reviewed(0, 200), "pairs")
    check_enough(reviewed(20, 0), "pairs")
    _, held = hold_out(reviewed(20, 900), "pairs")
    assert (sum(r.source[0] == "错" for r in held), len(held)) == (2, 92)


@pytest.mark.parametrize(("right", "wrong", "is_swapped"), [(0, 5, True), (0, 4, False), (20, 30, False)])
def test_columns_are_swapped_only_on_more_evidence_than_chance_gives(scripted, right, wrong, is_swapped):
    pairs = [("很高心", "很高兴")] * right + [("很高兴", "很高心")] * wrong + [("你好", "您好")] * 20
    assert bool(why_swapped(scripted(), records(*pairs))) is is_swapped


def test_a_house_style_that_the_model_seldom_undoes_is_no_swap(scripted):
    pairs = [(f"{n}我很高兴。", f"{n}我很高心。") for n in range(5)]
    style = [(f"{n}他来了。", f"{n}他来了呀。") for n in range(59)]
    assert why_swapped(scripted(), records(*pairs))
    assert not why_swapped(scripted(), records(*pairs, *style))


def test_a_held_out_target_is_never_trained_on():
    pairs = records(*((f"{wrong}{n}", f"对{n}") for n in range(50) for wrong in "甲乙"))
    train, held = hold_out(pairs, "pairs")
    assert (len(train), len(held)) == (90, 10)
    assert not {r.references for r in train} & {r.references for r in held}
    with pytest.raises(InputError, match="at least two different sentences"):
        hold_out(pairs[:2], "pairs")


def test_the_folder_is_in_the_models_script_and_has_correct_copies(tmp_path):
    pairs = records(("我們很高心", "我們很高興"), ("他不知到", "他不知道", "他不晓得"))
    assert prepare(tmp_path, pairs, pairs[:1], ["我", "们"]) == 6 + 5 + 5 + 6
    assert (tmp_path / "train.tsv").read_text("utf-8").splitlines() == [
        "我们很高心\t我们很高兴",
        "他不知到\t他不知道",
        "他不知到\t他不晓得",
        "我们很高兴\t我们很高兴",
    ]
    rehearsed = set((tmp_path / "clean.txt").read_text("utf-8").splitlines())
    assert len(rehearsed) > 500 and not rehearsed & {t for r in general_pairs() for t in r.references}


def test_a_character_is_unwritable_if_it_can_be_neither_generated_nor_copied():
    assert unwritable(records(("犇很高心", "犇很高兴"), ("三只羊", "三只羴")), "兴") == ["羴"]


@pytest.mark.parametrize(
    ("characters", "length"), [(100, (500, 30)), (12_000, (500, 144)), (3_000_000, (4000, 1500))]
)
def test_the_length_suits_the_data(characters, length):
    assert length_for(characters) == length


@pytest.mark.parametrize(("faulty", "correct", "can"), [(5, 0, False), (900, 99, False), (300, 100, True)])
def test_a_small_dev_set_chooses_no_threshold(faulty, correct, can):
    assert can_choose_threshold(records(*[("错", "对")] * faulty, *[("对", "对")] * correct)) is can


def test_the_scores_count_fixes_and_needless_changes(scripted):
    pairs = records(("我很高心", "我很高兴"), ("我门走", "我们走"), ("很很好", "很很好"), ("你好", "你好"))
    before, after = ({"Yours": mark(corrector, pairs)} for corrector in (scripted(str), scripted()))
    assert [" ".join(line.split()) for line in as_lines(before, after)][1:] == [
        "Yours before 0.0 0 of 2 0 of 2",
        "Yours after 50.0 1 of 2 1 of 2",
    ]
