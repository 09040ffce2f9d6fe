import pytest

from copygec.documents.correcting import correct_document
from copygec.errors import InputError


@pytest.mark.parametrize(
    ("name", "text", "texts"),
    [
        ("a.csv", "王芳,是的，我是安娜,3\r\n", ["王芳", "是的，我是安娜"]),
        ("a.csv", '"甲,乙","他说""好""\r\n再见"\r\n,丙', ["甲,乙", '他说"好"', "再见", "丙"]),
        (
            "a.csv",
            '标题\n\n姓名;回答\n王芳;好,很好\n安娜;"甲;乙"',
            ["标题", "姓名", "回答", "王芳", "好,很好", "安娜", "甲;乙"],
        ),
        ("a.csv", '"安娜","阅读;写作"\n王芳,"听力;口语"', ["安娜", "阅读;写作", "王芳", "听力;口语"]),
        ("a.csv", "sep=;\n甲;1,5\n乙;2,5", ["甲", "乙"]),
        ("a.csv", "甲\t乙,丙\n丁\t戊", ["甲", "乙,丙", "丁", "戊"]),
        ("a.csv", '"=IF(A1=""知到"",1,2)",id,- 好', ["- 好"]),
        ("a.csv", '"好"他说,丙', ["好", "他说", "丙"]),
        ("a.tsv", '1\t"好，他说\t甲,乙\n2\t"丙"\t丁', ['"好，他说', "甲,乙", "丙", "丁"]),
    ],
)
def test_each_cell_is_read_by_itself(read, name, text, texts):
    assert read(name, text).texts == texts


@pytest.mark.parametrize(
    ("name", "text", "old", "new", "result"),
    [
        ("a.csv", "王芳,是的，我是安娜,需要修改", ",", "、", None),
        ("a.csv", '1,"是的,我是。"', ",", "，", '1,"是的，我是。"'),
        ("a.tsv", "1\t是的,我是。", ",", "，", "1\t是的，我是。"),
        ("a.tsv", "王芳,是的。", ",", "，", None),
        ("a.csv", "甲;乙,丙\n丁,戊", ";", "；", None),
        ("a.csv", "1,的=1+1。", "的", "", None),
        ("a.csv", '1,"的 @好。"', "的", "", None),
        ("a.tsv", "1\t的＋好。", "的", "", None),
        ("a.csv", '的"好,好"。', "的", "", None),
        ("a.csv", "好。\n的。\n好。", "的。", "", None),
        ("a.csv", "姓名,回答", "回答", "回答问题。", None),
    ],
)
def test_no_edit_changes_the_table(corrected, name, text, old, new, result):
    assert corrected(name, text, {old: new}) == (result or text)


@pytest.mark.parametrize(("term", "quoted"), [("=A1", False), ('甲"乙', False), ("甲,乙", True)])
def test_nor_does_a_glossary(read, scripted, term, quoted):
    document = read("a.csv", '帐号,"帐号"')
    corrections = list(correct_document(scripted().with_rules(glossary={"帐号": term}), document))
    assert document.to_bytes(corrections).decode() == f'帐号,"{term if quoted else "帐号"}"'
    assert len(document.left_out) == 2 - quoted


def test_a_quote_that_never_closes_is_refused_with_its_line(read):
    with pytest.raises(InputError, match=r"a\.csv:2: .* nothing closes it"):
        read("a.csv", '甲,乙\n丙,"丁\n戊,己')
