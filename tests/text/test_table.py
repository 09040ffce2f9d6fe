import csv
import io
import random

import pytest

from copygec.errors import InputError
from copygec.text.table import parse_pairs, parse_pairs_with_ids

DATA = "我很高心。\t我很高兴。\n他不知到。\t他不知道。\n"
PAIRS = [("我很高心。", "我很高兴。"), ("他不知到。", "他不知道。")]


def read(text):
    return [(record.source, *record.references) for record in parse_pairs(text.split("\n"), "file")]


@pytest.mark.parametrize(
    "above",
    [
        "source\ttarget\n",
        '"Source text"\t"Reference 1"\t"Reference 2"\n',
        "wrong\tright\n",
        "text\tcorrection\n",
        "错误句子\t正确句子\n",
        "修改前\t修改后\n",
        "三班作文\n\n原文\t老师修改\n",
        "三班作文\t\t\n# 2026\t\t\n\t\t\n病句\t参考答案\t\n",
    ],
)
def test_a_header_and_a_title_above_it_are_skipped(above):
    assert read(above + DATA) == PAIRS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id\tsource\tannotator", "{n}\t{s}\t{t}"),
        ("\tsource\ttarget", "{n}\t{s}\t{t}"),
        ("target\tsource", "{t}\t{s}"),
        ("source\ttarget\tlabel", "{s}\t{t}\t1"),
        ("错误类型\t原句\t改正\t序号", "别字\t{s}\t{t}\t{n}"),
        ("原句\t谁查的\t改正", "{s}\t王老师\t{t}"),
        ("原句\t改正", '"{s}"\t"{t}"'),
        ('"id"\t"src"\t"tgt"', '{n}\t"{s}"\t"{t}"'),
    ],
)
def test_a_header_says_what_the_columns_hold(header, row):
    rows = [row.format(n=n, s=s, t=t) for n, (s, t) in enumerate(PAIRS)]
    assert read("\n".join([header, rows[0], header, rows[1]])) == PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("三班作文\n" + DATA, "file:1: has no correction; is it a title"),
        ("三班作文\t\n" + DATA, "file:1: has no correction; is it a title"),
        ("学生写的\t老师批过\n" + DATA, "file:1: this looks like a header"),
        ("n\tlearner\tteacher\n1\t高心。\t高兴。\n2\t在见。\t再见。", "file:1: this looks like a header"),
        (DATA.replace("不知到", "不\n知到"), "file:2: .*broken in two"),
        (DATA.replace("\t", ","), "file:1: has no tabs"),
        ("1\t我很高心。\n", "file:1: expected an id, a source and a correction"),
        ("1\t1\t猫胖。\t猫很胖。\n", "file:1: the first column is a number"),
    ],
)
def test_what_is_not_a_pair_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "first", [("在见", "再见"), ("改正错物", "改正错误"), ("原文很长", "原文太长"), ('"在见"', '"再见"')]
)
def test_short_pairs_and_their_own_quotes_are_data(first):
    assert read("\t".join(first) + "\n" + DATA) == [first, *PAIRS]


def test_ids_are_kept_apart():
    lines = ["(sid=7)\t高心\t高兴\t\t开心", "", "8\tiPhone\t"]
    assert list(parse_pairs_with_ids(lines, "file")) == [
        ("(sid=7)", (1, "高心", ("高兴", "开心"))),
        ("8", (3, "iPhone", ("",))),
    ]
    assert read("ab\tba\n12\t21") == [("ab", "ba"), ("12", "21")]


def test_a_column_of_labels_is_no_correction():
    assert read(DATA.replace("\n", "\t1\tchecked\n")) == PAIRS


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_csv_file_is_read_as_a_spreadsheet_saves_it(delimiter):
    rows, saved = [("你好,在见。", '你好;"再见"。'), *PAIRS], io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([("三班", ""), ("原句", "改正"), *rows])
    assert [(r.source, *r.references) for r in parse_pairs(saved.getvalue().splitlines(), "a.CSV")] == rows


def test_a_space_after_a_csv_files_comma_is_no_text():
    assert list(parse_pairs(['在见。, "好,再见。"'], "a.csv")) == [(1, "在见。", ("好,再见。",))]


@pytest.mark.parametrize("line", ["你好,在见。,你好,再见。", '"在见"了,再见了'])
def test_a_csv_row_that_would_be_cut_wrongly_is_named(line):
    with pytest.raises(InputError, match=r"a\.csv:3: .*quotation mark"):
        list(parse_pairs([*map(",".join, PAIRS), line], "a.csv"))


def test_a_quoted_tab_stays_in_its_cell():
    assert read(DATA + '"在见\t了"\t再见')[-1] == ("在见\t了", "再见")


def test_excel_quotes_the_cells_with_a_comma():
    assert read(DATA + '你好，在见。\t"你好,再见。"')[-1] == ("你好，在见。", "你好,再见。")


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
def test_what_the_csv_module_writes_comes_back(quoting):
    rng = random.Random(0)
    for _ in range(200):
        rows = [
            tuple(
                "".join(rng.sample('我好", ', rng.randint(0, 4))) + "。" + rng.choice(["", '"']) for _ in "st"
            )
            for _ in range(rng.randint(1, 4))
        ]
        with_ids, saved = rng.random() < 0.5, io.StringIO()
        writer = csv.writer(saved, "excel-tab", quoting=quoting, lineterminator="\n")
        writer.writerows([*[n] * with_ids, *row] for n, row in enumerate(rows))
        assert read(saved.getvalue()) == rows
