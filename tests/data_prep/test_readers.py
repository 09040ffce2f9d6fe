import json
import random

import pytest

from copygec.errors import InputError
from data_prep.formats import PAIR_FORMATS, Input, parse_input
from data_prep.records import Damaged, Record


@pytest.fixture
def read(tmp_path):
    """Records as (source, *references), and damage as its cause. U+DCFF is written as a bad byte."""

    def read(format, text, name="corpus.txt", whole=False):
        path = tmp_path / name
        path.write_bytes(text.encode(errors="surrogateescape"))
        records = list(Input(format, path).read())
        if whole:
            return records
        return [r.cause if isinstance(r, Damaged) else (r.source, *r.references) for r in records]

    return read


def essay(paragraphs, *mistakes):
    text = "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in paragraphs)
    notes = "".join(
        f'<MISTAKE paragraph="{number}" start_off="{first}" end_off="{last}">\n'
        f"<TYPE>{kind}</TYPE>\n<CORRECTION>{correction}</CORRECTION>\n</MISTAKE>\n"
        for number, first, last, kind, correction in mistakes
    )
    return f'<ESSAY id="1">\n<TEXT>\n{text}</TEXT>\n{notes}</ESSAY>\n\n'


def test_nlpcc(read):
    text = (
        "1\t0\t猫在睡觉。\n2\t2\t猫是可爱。\t猫很可爱。\t猫真可爱。\r\n\n"
        "3\t2\t少了一个\t改正\n4\t0\t坏\udcff了\n5\t1\t三&gt;二吗\t三&gt;二\n"
    )
    assert read("nlpcc", text) == [
        ("猫在睡觉。", "猫在睡觉。"),
        ("猫是可爱。", "猫很可爱。", "猫真可爱。"),
        "malformed",
        "not UTF-8",
        ("三>二吗", "三>二"),
    ]


def test_cged_2014_matches_mistakes_to_sentences_by_id(read):
    text = """<ESSAY title="貓">
<TEXT>
<SENTENCE id="A-1">我有一個貓</SENTENCE>
<SENTENCE id="A-2">牠是很胖</SENTENCE>
<SENTENCE id="A-3">沒有改正</SENTENCE>
</TEXT>
<MISTAKE id="A-2">
<TYPE>Redundant</TYPE>
<CORRECTION>牠很胖</CORRECTION>
</MISTAKE>
<MISTAKE id="A-1">
<TYPE>Selection</TYPE>
<CORRECTION>我有一隻貓</CORRECTION>
</MISTAKE>
</ESSAY>"""
    assert read("cged-sgml", text) == [("我有一個貓", "我有一隻貓"), ("牠是很胖", "牠很胖"), "malformed"]


def test_cged_2015(read):
    text = """<DOC>
<SENTENCE id="A2-1">這隻貓胖</SENTENCE>
<MISTAKE start_off="4" end_off="4">
<TYPE>Missing</TYPE>
<CORRECTION>這隻貓很胖</CORRECTION>
</MISTAKE>
</DOC>
"""
    assert read("cged-sgml", text) == [("這隻貓胖", "這隻貓很胖")]


def test_cged_xml_needs_no_sound_doc_tags(read):
    def record(name, source, target):
        return f'<TEXT id="{name}">\n{source}\n</TEXT>\n<CORRECTION>\n{target}\n</CORRECTION>\n'

    text = (
        f"{record(1, '猫胖。', '猫很胖。')}</DOC>\n"
        f"<CJX>\n{record('B1-0001-1', '狗瘦。', '狗很瘦。')}</CJX>\n"
        f"<DOC>\n{record('', '', '')}</DOC>\n"
        '<DOC>\n<TEXT id="9">\n没有改正。\n</TEXT>\n</DOC>\n'
        f"<DOC>\n{record(1, '猫胖。', '猫很胖。')}</DOC>\n"
    )
    assert read("cged-xml", text, whole=True) == [
        Record("猫胖。", ("猫很胖。",), "cged-hsk"),
        Record("狗瘦。", ("狗很瘦。",), "cged-tocfl"),
        Damaged("malformed"),
        Damaged("malformed"),
        Damaged("listed twice"),
    ]


def test_tocfl_offsets(read):
    text = essay(
        ["小明：", "我有一個貓。牠是很胖。喜歡睡覺在家。祝你"],
        (2, 4, 4, "Sm", "隻"),
        (2, 8, 8, "Rshi", "null"),
        (2, 8, 8, "Rshi", "null"),
        (2, 14, 17, "Wpp", "在家睡覺"),
        (2, 12, 12, "Mpron", "牠"),
        (2, 21, 21, "Mvs", "健康"),
    )
    assert read("tocfl", text) == [
        ("小明：", "小明："),
        ("我有一個貓。", "我有一隻貓。"),
        ("牠是很胖。", "牠很胖。"),
        ("喜歡睡覺在家。", "牠喜歡在家睡覺。"),
        ("祝你", "祝你健康"),
    ]


@pytest.mark.parametrize(
    ("paragraph", "mistakes", "records"),
    [
        ("甲乙丙。丁。", [(1, 1, 2, "S", "子"), (1, 2, 3, "S", "丑")], ["edits overlap", ("丁。", "丁。")]),
        ("甲乙。丙。", [(1, 2, 4, "W", "丙。乙")], [("甲乙。丙。", "甲丙。乙。")]),
        ("甲乙。", [(1, 1, 1, "S", "子"), (1, 1, 1, "M", "丑")], [("甲乙。", "丑子乙。")]),
        ("甲乙。", [(1, 2, 9, "S", "子")], ["offsets out of range"]),
        ("甲乙。", [(2, 1, 1, "S", "子")], ["malformed"]),
        ("甲\udcff。乙丙。", [(1, 4, 4, "S", "子")], ["not UTF-8"]),
    ],
)
def test_tocfl_awkward_edits(read, paragraph, mistakes, records):
    assert read("tocfl", essay([paragraph], *mistakes)) == records


def test_tocfl_restores_paragraphs_built_with_their_edits(read):
    rng = random.Random(1)
    for _ in range(100):
        source, target, mistakes = "", "", []
        for _ in range(rng.randint(1, 15)):
            old, new = ("".join(rng.choices("甲乙丙。", k=rng.randint(1, 3))) for _ in range(2))
            kind = rng.choice("MRS")
            old, new = "" if kind == "M" else old, "" if kind == "R" else new
            mistakes.append((1, len(source) + 1, len(source) + max(len(old), 1), kind, new or "null"))
            kept = rng.choice(["丁", "丁。"])
            source, target = source + old + kept, target + new + kept
        rng.shuffle(mistakes)
        sources, targets = zip(*read("tocfl", essay([source], *mistakes)), strict=True)
        assert ("".join(sources), "".join(targets)) == (source, target)


def test_yaclc_json_prefers_grammatical_corrections(read):
    def line(*notes):
        annos = [{"is_grammatical": flag, "correction": text} for flag, text in notes]
        return json.dumps({"sentence_text": "猫胖。", "sentence_annos": annos}) + "\n"

    text = line((0, "猫胖乎乎的。"), (1, "猫很胖。")) + line((0, "猫胖乎乎的。")) + line() + "{broken\n"
    assert read("yaclc", text, whole=True) == [
        Record("猫胖。", ("猫很胖。",), "yaclc"),
        Record("猫胖。", ("猫胖乎乎的。",), "yaclc", fluency=True),
        Damaged("malformed"),
        Damaged("malformed"),
    ]


@pytest.mark.parametrize(("name", "fluency"), [("minimal_dev.para", False), ("fluency_dev.para", True)])
def test_yaclc_para(read, name, fluency):
    records = read("yaclc", "0\t猫胖。\t猫很胖。\t猫真胖。\n", name, whole=True)
    assert records == [Record("猫胖。", ("猫很胖。", "猫真胖。"), "yaclc", fluency)]


@pytest.mark.parametrize(
    ("format", "text", "records"),
    [
        ("sighan", "小描\t小猫\n半行\n", [("小描", "小猫"), "malformed"]),
        ("sighan", "小描 小猫\nQ Q 描 Q Q 猫\n半行\n", [("小描", "小猫"), ("Q Q 描", "Q Q 猫"), "malformed"]),
        ("sighan", '{"source": "小描", "target": "小猫"}\n{"source": 1}\n', [("小描", "小猫"), "malformed"]),
        ("converted", '{"source": "描,狗", "target": "猫,狗", "label": 1}\n', [("描，狗", "猫，狗")]),
        ("m2", "S 猫 胖 。\nA 1 1|||M|||很|||REQUIRED|||-NONE-|||0\n\n", [("猫胖。",)]),
        ("cged-input", "(sid=1)\t猫胖。\n2\t狗瘦。\n", [("猫胖。",), ("狗瘦。",)]),
        ("text", "猫很胖。\n \n狗很瘦。", [("猫很胖。",), ("狗很瘦。",)]),
        ("wiki", '{"text": "猫\\n\\n猫是动物。\\n习性"}\n[1]\n', [("猫是动物。",), "malformed"]),
        ("pairs", "猫胖。\t猫很胖。\t猫真胖。\t\n\t\n", [("猫胖。", "猫很胖。", "猫真胖。")]),
        ("pairs", '"猫胖。"\t"猫很胖。"\n', [("猫胖。", "猫很胖。")]),
        ("pairs", '他说好\t"他说""好"""\n', [("他说好", '他说"好"')]),
        ("pairs", '"你好\t"你好"\n', [('"你好', '"你好"')]),
    ],
)
def test_line_formats(read, format, text, records):
    assert read(format, text) == records


@pytest.mark.parametrize("format", ["nlpcc", "cged-sgml", "cged-xml", "tocfl", "yaclc", "sighan", "wiki"])
def test_damage_never_crashes_a_reader_or_reaches_a_record(read, format):
    sound = (
        '<DOC>\n<SENTENCE id="1">貓胖</SENTENCE>\n<MISTAKE>\n<TYPE>M</TYPE>\n'
        + '<CORRECTION>貓很胖</CORRECTION>\n<TEXT id="1">猫胖</TEXT><CORRECTION>猫很胖</CORRECTION>\n'
        + '1\t1\t猫胖\t猫很胖\n小描\t小猫\n{"text": "猫。", "sentence_text": "猫", "sentence_annos": []}\n'
        + essay(["我有一個貓。"], (1, 4, 4, "Sm", "隻"))
    )
    assert any(isinstance(record, tuple) for record in read(format, sound))
    rng = random.Random(2)
    for _ in range(60):
        text = list(sound)
        for _ in range(8):
            text[rng.randrange(len(text))] = rng.choice(["", "\udcff", "\n", "\t", "9", "<"])
        assert "\ufffd" not in str(read(format, "".join(text)))


def test_a_colon_in_a_file_name_is_no_format(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class:3").touch()
    assert parse_input("class:3", PAIR_FORMATS).format == "pairs"
    assert parse_input("nlpcc:class:3", PAIR_FORMATS).path.name == "class:3"
    with pytest.raises(InputError, match="'class' is not a format"):
        parse_input("class:4", PAIR_FORMATS)
