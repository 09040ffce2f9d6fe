"""Hints, places to mend, and a teacher's own changes and remarks."""

from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx

from copygec.documents.correcting import correct_document
from copygec.documents.document import Showing
from copygec.documents.word import Mark, WordDocument, new_document


def under_comments(word, data):
    """The text that each comment is on, by the comment's own text."""
    covered = {}
    for comment in word.opened(data).comments:
        after, before = (f"w:commentRange{end}[@w:id={comment.comment_id}]" for end in ("Start", "End"))
        path = f"(//w:t | //w:delText)[preceding::{after} and following::{before}]/text()"
        covered[comment.text] = "".join(word.find(data, path))
    return covered


def copy(corrector, text, **showing):
    document = new_document([text], "a.docx")
    return document.to_bytes(list(correct_document(corrector, document)), Showing("en", **showing))


def test_a_hint_is_a_highlight_under_a_comment_and_changes_no_text(word, scripted):
    marked = copy(scripted(hints=["关于"]), "他关于我很好。")
    ((comment, words),) = under_comments(word, marked).items()
    assert words == "关于" and "sure" in comment
    assert word.find(marked, "//w:r[w:rPr/w:highlight and w:rPr/w:u]/w:t/text()") == ["关于"]
    assert not word.find(marked, "//w:ins | //w:del")


def test_a_second_run_does_not_repeat_a_hint(scripted):
    corrector = scripted(hints=["关于"])
    again = WordDocument(copy(corrector, "他关于我很好。"), "a.docx")
    assert again.to_bytes(list(correct_document(corrector, again))) == again.data


def test_rejecting_a_highlight_gives_the_old_formatting_back(word):
    old = '<w:b/><w:highlight w:val="red"/><w:lang w:val="zh-CN"/>'
    document = WordDocument(word.of_xml(f"<w:p><w:r><w:rPr>{old}</w:rPr><w:t>好</w:t></w:r></w:p>"), "a.docx")
    marked = document.marked([[Mark(0, 1, highlight="hint")]], tracks_highlights=True)
    tags = [element.tag.split("}")[1] for element in word.find(marked, "//w:r/w:rPr/*")]
    assert tags == ["b", "highlight", "u", "lang", "rPrChange"]  # The standard's order.
    assert word.find(marked, "//w:rPrChange/w:rPr/*/@w:val") == ["red", "zh-CN"]


def test_hidden_answers_are_nowhere_in_the_file(word, scripted):
    corrector = scripted(lambda text: text.replace("高心", "高兴").replace("一书", "一本书"))
    marked = copy(corrector, "我很高心。我有一书。", hide_answers=True)
    archive = ZipFile(BytesIO(marked))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert "兴" not in everything and "本" not in everything
    assert list(under_comments(word, marked).values()) == ["心", "一书"]
    assert not word.find(marked, "//w:ins | //w:del")


def test_a_teachers_remark_may_cover_changes_and_is_never_dropped(word):
    built = docx.Document()
    built.add_paragraph("我很高心。")
    built.add_paragraph("\t")
    built.sections[0].header.paragraphs[0].text = "页眉"
    marks = [
        [Mark(1, 4, "好句子\n再想想", author="老师"), Mark(3, 4, replacement="兴", author="老师")],
        [Mark(0, 1, "空的")],
        [Mark(0, 2, "写名字")],
    ]
    marked = WordDocument(word.saved(built), "a.docx").marked(marks)
    assert under_comments(word, marked) == {"好句子\n再想想": "很高心兴", "空的": "", "写名字": ""}
    assert word.find(marked, "//w:ins/@w:author | //w:del/@w:author") == ["老师", "老师"]


def test_any_marks_give_the_target_when_accepted_and_the_source_when_rejected(word):
    rng, text, targets, marks = Random(2), "甲乙丙丁戊己庚辛", [], []
    for _ in range(200):
        a, b, c, d = sorted(rng.choices(range(len(text) + 1), k=4))
        first, second = rng.choice(["", "子"]), rng.choice(["", "丑寅"])
        targets.append(text[:a] + first + text[b:c] + second + text[d:])
        spans = (sorted(rng.sample(range(len(text) + 1), 2)) for _ in range(3))
        others = [Mark(*span, "注", highlight=rng.choice([None, "hint", "place"])) for span in spans]
        marks.append([*others, Mark(a, b, "因", first), Mark(c, d, "", second)])
    marked = new_document([text] * len(marks), "a.docx").marked(marks)
    assert WordDocument(marked, "a.docx").paragraphs == targets
    assert word.text(marked, "ins") == text * len(marks)
    assert not word.find(marked, "//w:del//w:commentReference | //w:ins//w:commentReference")
    assert sum(comment.text == "注" for comment in word.opened(marked).comments) == 3 * len(marks)
