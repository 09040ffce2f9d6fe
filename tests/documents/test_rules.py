"""The rules change ASCII marks, which the model leaves alone and which markup is made of."""

import pytest

from copygec import Correction
from copygec.correction.candidates.rules import Rules
from copygec.documents.correcting import correct_document


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("a.md", "# 安装(可选)", "# 安装（可选）"),
        ("a.md", '- 他说的是"你好"', "- 他说的是“你好”"),
        ("a.md", "你去吗?", "你去吗？"),
        ("a.md", "**注意:** 别动。", None),
        ("a.md", "术语\n: 它的定义", None),
        ("a.mdx", '请看<提示 标题="你好,世界" />', None),
        ("a.md", "好极了:smile:，请看![图](a.png)", None),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n安娜(学生)",
            "1\n00:00:01,000 --> 00:00:02,000\n安娜（学生）",
        ),
        ("a.csv", '安娜(学生),"是的,我去."', '安娜（学生）,"是的，我去。"'),
        ("a.csv", '"安娜","阅读;写作","红色, 蓝色"', None),
        ("a.csv", '1,"他说""你好""就走了。"', None),
    ],
)
def test_a_pair_of_marks_changes_whole_and_markup_never(read, name, text, result):
    document = read(name, text)
    corrections = [Correction(each, each, tuple(Rules().find(each)[0])) for each in document.texts]
    assert document.to_bytes(corrections).decode() == (result or text)


def test_a_bracket_stays_if_its_partner_cannot_change(read, scripted):
    document = read("a.md", "安娜(学生\\)和李明(老师)")
    corrections = list(correct_document(scripted(checks=True), document))
    assert document.to_bytes(corrections).decode() == "安娜(学生\\)和李明（老师）"
