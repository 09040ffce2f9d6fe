"""Copies that LibreOffice 7.4 has saved, and a folder that the released commit, eaaec11, marked.

The essays in saved/ are model-written, and a macro made the reviews. In Anna's copy it accepted 兴,
rejected 道, left the extra 很 pending, deleted the hint on 风景, tracked 本 and a move, deleted 是
untracked, and added a remark. In Ben's it accepted everything, tracked 两 and a full stop, and struck
out 每天. Chiara's was only saved.
"""

import shutil
from pathlib import Path

import pytest

from tests.classroom.desk import copies, decisions, page, pairs, table, texts, write

SAVED = Path(__file__).parent / "saved"
DOCX = "essays", "--format", "docx"
ANNA = [
    ("我的周末", "我的周末"),
    ("上个周末我很高心。", "上个周末我很高兴。"),
    ("朋友不知到长城在哪儿。", "朋友不知到长城在哪儿。"),
    ("天气很很好。", "天气很好。"),
    ("我们吃饭在一个小饭馆。", "我们在一个小饭馆吃饭。"),
    ("回家以前，我买了一个书。", "回家以前，我买了一本书。"),
    ("我是很累。", "我很累。"),
    ("那里的风景我不会忘记。", "那里的风景我不会忘记。"),
]


@pytest.fixture(autouse=True)
def _essays(mark, scripted):
    mark.model = scripted(hints=["在去", "风景"])
    shutil.copytree(SAVED / "essays", "essays")


def test_reviews_that_libreoffice_saved(mark):
    mark(*DOCX)
    shutil.copytree(SAVED / "libreoffice", "marked", dirs_exist_ok=True)
    mark(*DOCX)
    assert pairs()[:10] == [
        *ANNA,
        (
            "我学习汉语已经二年了，我很高心，老师也很很高兴。",
            "我学习汉语已经两年了。我很高兴，老师也很高兴。",
        ),
        ("我不知到这个字。", "我不知道这个字。"),
    ]
    assert pairs()[10:] == [("我每天都每天写汉字。", "我每天都写汉字。")]
    assert decisions("Anna.txt") == ["1", "1", "1", "3"] and decisions("Ben.txt") == ["3", "0", "0", "3"]
    assert [(row["Edits"], row["Hints"], row["Reviewed"]) for row in table().values()] == [
        ("5", "1", "1"),
        ("6", "0", "1"),
        ("2", "0", "0"),
    ]


def test_a_folder_that_the_release_marked_is_read_as_it_is(mark):
    shutil.copytree(SAVED / "released", "marked")
    for _ in range(2):
        mark(*DOCX)
        assert Path("marked/Anna.docx").read_bytes() == (SAVED / "released" / "Anna.docx").read_bytes()
        assert copies() == {"Anna.docx", "Ben.docx", "Chiara.docx"}
        assert [(row["Edits"], row["Reviewed"]) for row in table().values()] == [
            ("5", "1"),
            ("3", "0"),
            ("2", "0"),
        ]
        assert [pair for pair in pairs() if "在去" not in pair[0]] == ANNA  # The release gave no hints.
        assert decisions("Anna.txt") == [""] * 4  # Nor did it record what it had suggested.


def test_another_class_loses_nothing_of_a_folder_that_the_release_marked(mark):
    shutil.copytree(SAVED / "released", "marked")
    for name in "Anna", "Ben":
        write(f"other/{name}.txt", "去年夏天，他和同学坐火车去了西安。")
    mark("other", "--format", "docx")
    for now, then in ("Anna.docx", "Anna.docx"), ("Ben.backup-1.docx", "Ben.docx"):
        assert Path("marked", now).read_bytes() == (SAVED / "released" / then).read_bytes()
    assert texts(page(), "//*[contains(@class, 'kept')]//a") == ["Anna.docx", "Chiara.docx"]


def test_a_folder_of_a_later_version_is_refused(mark):
    write("marked/summary.html", '<meta name="copygec-ledger-3" content="[]">')
    assert "a later version" in mark(*DOCX, status=2)
    assert [path.name for path in Path("marked").iterdir()] == ["summary.html"]
