import re

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from copygec.documents.correcting import correct_document
from copygec.documents.word import WordDocument
from copygec.errors import InputError


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field(instruction, result=None):
    shown = "" if result is None else mark("separate") + result
    return f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{shown}{mark('end')}"


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def text_box(placing):
    content = f"<w:txbxContent><w:p>{run('知到')}</w:p></w:txbxContent>"
    new = f"<mc:Choice><w:drawing><wp:{placing}>{content}</wp:{placing}></w:drawing></mc:Choice>"
    old = f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{new}{old}</mc:AlternateContent></w:r>"


W15 = "http://schemas.microsoft.com/office/word/2012/wordml"
WRONG = run("知到")
HIDDEN = run("道", "<w:vanish/>")


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (field(" REF _Ref1 ", WRONG), "知到"),
        (field("TOC", field("HYPERLINK x", WRONG)), "知到"),
        (f"<w:fldSimple>{WRONG}</w:fldSimple>", "知到"),
        (control('<w:lock w:val="sdtContentLocked"/>', WRONG), "知到"),
        (control("<w:showingPlcHdr/>", WRONG), "知到"),
        (control("<w:dataBinding/>", WRONG), "知到"),
        (control(f'<w15:dataBinding xmlns:w15="{W15}"/>', WRONG), "知到"),
        (control('<w:text w:multiLine="1"/>', WRONG), "知到"),
        (control("<w:comboBox/>", WRONG), "知到"),
        (f'<w:fldSimple w:instr=" REF a ">{WRONG}</w:fldSimple>', "知到"),
        (f'<w:ins w:id="7">{WRONG}</w:ins><w:del><w:r><w:delText>了</w:delText></w:r></w:del>', "知到"),
        (f"<w:r><w:ruby><w:rt>{run('dào')}</w:rt><w:rubyBase>{WRONG}</w:rubyBase></w:ruby></w:r>", "知到"),
        (run("知到", "<w:vanish/>"), ""),
        (run("知") + HIDDEN + run("到"), "知到"),
        (WRONG + HIDDEN, "知到"),
        (WRONG + "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", "知到\ufffc"),
        (WRONG + field(r"EQ \f(1,2)"), "知到\ufffc"),
        (WRONG + field(r"EQ \* jc2 \* hps10 \o\ad(\s\up 9(le),了)"), "知到了"),
    ],
)
def test_what_is_not_the_authors_plain_text_is_left_alone(word, content, text):
    source = word.of_xml(f"<w:p>{content}</w:p>")
    assert WordDocument(source, "a.docx").texts == [text]
    assert word.marked(source) == source


@pytest.mark.parametrize(
    "content",
    [
        field('HYPERLINK "x"', WRONG),
        field(" FORMTEXT ", WRONG),
        f"<w:fldSimple w:instr=' hyperlink \"x\" '>{WRONG}</w:fldSimple>",
        f"<w:hyperlink>{WRONG}</w:hyperlink>",
        field("PAGE", run("")) + WRONG,
        WRONG + field('XE "词"'),
        control('<w:lock w:val="sdtLocked"/>', WRONG),  # Only the control itself can't be deleted.
        run("知到", '<w:vanish w:val="0"/>'),
        "<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>" + WRONG,  # Only the paragraph's mark is hidden.
        run("知<!-- x -->到"),
    ],
)
def test_look_alikes_are_corrected(word, content):
    assert word.text(word.marked(word.of_xml(f"<w:p>{content}</w:p>")), "del") == "知道"


def test_edits_in_a_control_are_counted_as_left_out(word, scripted):
    document = WordDocument(word.of_xml(f"<w:p>{control('<w:text/>', run('我很高心。'))}</w:p>"), "a.docx")
    assert [correction.edits for correction in correct_document(scripted(), document)] == [()]
    assert document.left_out_note.startswith("1 left out") and document.left_out_note.zh.startswith("1 处")


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        ("他走了，然|后吃饭。", "，后|^后", "然后", "他走了，然|后吃饭。"),
        ("我很高|心。", "高心", "高兴", "我很高|兴。"),
        ("我汉语|学习。", "汉语学习", "学习汉语", "我学习|汉语。"),
        ("床前明月光|疑是地上霜", "光疑", "光，疑", "床前明月光|疑是地上霜"),
        ("我的家|我的家很大。", "我的家我的家", "我的家", "我的家|我的家很大。"),
        ("我很高||心。", "高心", "高兴", "我很高||心。"),
    ],
)
def test_a_sentence_reads_on_through_shift_enter(word, scripted, text, old, new, result):
    content = "<w:r><w:br/></w:r>".join(map(run, text.split("|")))
    document = WordDocument(word.of_xml(f"<w:p>{content}</w:p>"), "a.docx")
    corrections = list(correct_document(scripted(lambda sentence: re.sub(old, new, sentence)), document))
    assert WordDocument(document.to_bytes(corrections), "a.docx").paragraphs == [result.replace("|", "\v")]


def test_a_character_under_pinyin_is_not_inserted_again(word):
    pinyin = field(r'EQ \* jc2 \* "Font:宋体" \* hps10 \o\ad(\s\up 9(xìng),兴)')
    source = word.of_xml(f"<w:p>{run('很高')}{pinyin}{run('。')}</w:p>")
    assert WordDocument(source, "a.docx").texts == ["很高兴。"]
    assert word.marked(source, lambda _: "很高兴兴。") == source


def test_a_field_reaches_over_paragraphs(word):
    contents = field("TOC", f"{WRONG}</w:p><w:p>{WRONG}")
    marked = word.marked(word.of_xml(f"<w:p>{contents}</w:p><w:p>{WRONG}</w:p>"))
    assert word.text(marked, "del") == "知到知到知道"


def test_text_that_a_style_hides_is_not_read(word):
    built = docx.Document()
    parent = built.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER)
    parent.font.hidden = True
    built.styles.add_style("Answer", WD_STYLE_TYPE.CHARACTER).base_style = parent
    built.add_paragraph("问题").add_run("答案", "Answer")
    assert WordDocument(word.saved(built), "a.docx").texts == ["问题"]


@pytest.mark.parametrize(("placing", "around"), [("inline", "见\ufffc"), ("anchor", "见")])
def test_a_text_box_is_read_once_and_both_its_copies_are_marked(word, placing, around):
    source = word.of_xml(f"<w:p>{run('见')}{text_box(placing)}</w:p>")
    assert WordDocument(source, "a.docx").texts == [around, "知到"]
    marked = word.marked(source)
    assert word.text(marked, "del") == "见知道知道"
    # Word has no comments inside text boxes, so the box itself takes it.
    assert len(word.find(marked, "//w:commentReference")) == 1
    assert word.find(marked, "/*/*/w:p/w:commentRangeStart/following-sibling::*[1]/mc:AlternateContent")


def test_what_was_not_read_is_named(word):
    partly = WordDocument(word.of_xml(f"<w:p>{WRONG}</w:p><w:altChunk/><w:altChunk/>"), "a.docx")
    assert len(partly.unread) == 1 and "altChunk" in partly.unread[0]
    with pytest.raises(InputError, match=r"a\.docx: .*altChunk\) was not read"):
        WordDocument(word.of_xml("<w:altChunk/><w:p/>"), "a.docx")
    with pytest.raises(InputError, match="a field that never ends"):
        WordDocument(word.of_xml(f"<w:p>{mark('begin')}{WRONG}</w:p>"), "a.docx")
