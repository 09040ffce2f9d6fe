import docx
import pytest

from copygec import explain
from copygec.text.edits import make_edit


@pytest.mark.parametrize("language", ["zh", "en"])
def test_each_change_lies_under_a_comment_with_its_reason(word, language):
    built = docx.Document()
    built.add_paragraph("我不知到。")
    marked = word.marked(word.saved(built), language=language)
    (comment,) = word.opened(marked).comments
    assert comment.author == "copygec"
    assert comment.text == explain("我不知到。", make_edit("我不知到。", 3, 4, "道")).reason(language)
    tags = [element.tag.split("}")[1] for element in word.find(marked, "//w:p/*")]
    assert tags == ["r", "commentRangeStart", "del", "ins", "commentRangeEnd", "r", "r"]
    ids = word.find(marked, "//*[starts-with(local-name(), 'comment')]/@w:id")
    assert ids == [str(comment.comment_id)] * 3


def test_a_files_own_comments_stay(word):
    built = docx.Document()
    for text in "好", "很好":
        built.add_comment(built.add_paragraph().add_run("我不知到。"), text, author="老师")
    marked = word.marked(word.saved(built))
    comments = list(word.opened(marked).comments)
    assert [(comment.author, comment.text) for comment in comments[:2]] == [("老师", "好"), ("老师", "很好")]
    ids = sorted(str(comment.comment_id) for comment in comments)
    assert len(set(ids)) == 4 and sorted(word.find(marked, "//w:commentReference/@w:id")) == ids


def test_a_header_gets_no_comment_since_word_allows_none_there(word):
    built = docx.Document()
    built.sections[0].header.paragraphs[0].text = "知到"
    marked = word.marked(word.saved(built))
    assert word.find(marked, "//w:ins", "word/header1.xml")
    assert not word.find(marked, "//w:commentReference", "word/header1.xml")
    assert not list(word.opened(marked).comments)


def test_a_footnotes_comment_goes_on_its_number(word):
    marked = word.marked(word.with_footnote("我不知到。"))
    assert word.find(marked, "//w:ins//w:t/text()", "word/footnotes.xml") == ["道"]
    assert not word.find(marked, "//w:commentReference", "word/footnotes.xml")
    assert word.find(marked, "//w:commentRangeStart/following-sibling::*[1]/w:footnoteReference")
