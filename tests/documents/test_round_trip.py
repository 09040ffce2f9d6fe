"""For each text format: whatever the edits, all else comes back byte for byte, and is read as it was."""

import csv
import io
import re
from random import Random

import pytest
from markdown_it import MarkdownIt

from copygec.documents.correcting import correct_document, corrected_lines
from copygec.documents.formats import open_document

WORDS = ["甲", "乙丙", "丁戊己", "，", "。", "“", "𠮷", " ", "a", "1. "]
MARKDOWN = [
    "*",
    "**",
    "_",
    "~~",
    "`",
    "`码`",
    "[",
    "](址)",
    "\n",
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\n# ",
    "<b>",
]
MARKDOWN += ["\n```\n", "\n    ", "\\", "&amp;", "!", " | ", "\n-|-\n", "  \n", "\t"]
TIMING = "\n\n7\n00:00:01,000 --> 00:00:02,000\n"
PIECES = {
    "a.txt": ["\n", "\n", "\n\n", "\n> ", "\n\u3000\u3000", "\u2028", "\t"],
    "a.md": MARKDOWN,
    "a.mdx": [*MARKDOWN, "{式}", "<A b={式} />", "\n\nimport 式\n\n"],
    "a.csv": [",", ",", "\n", ',"甲,乙丙""丁\n戊",', ";", "=", "-", "@"],
    "a.tsv": ["\t", "\t", "\n", '"', ",", "=", "+"],
    "a.srt": [TIMING, "\n", "<i>", "</i>", "{\\an8}", "\n- "],
    "a.vtt": [TIMING, "\n", "<v 名>", "&amp;", "\n\nNOTE 注\n"],
}
# After a stray backtick, 码 is prose. Where it is code, `markup` sees any change.
EDITABLE = "[甲乙丙丁戊己新码𠮷，。“!{}]"


def scramble(rng):
    def rewrite(sentence):
        characters = list(sentence)
        for _ in range(2):
            i = rng.randrange(len(characters) + 1)
            old = characters[i : i + rng.randrange(5)]
            characters[i : i + len(old)] = rng.choice([[], ["新"], [*old, "，"], old[1:] + old[:1]])
        return "".join(characters)

    return rewrite


def markup(text):
    """What a parser with none of our changes sees, apart from the prose."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    return [(t.type, t.attrs, t.content) for t in tokens if t.type not in ("text", "inline")]


def cues(text):
    return [bool(line.strip()) if "-->" not in line else line for line in re.split("\r\n|\n", text)]


def cells(text, separator):
    """For each cell, whether it is a formula."""
    quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting)
    return [[cell.lstrip().startswith(tuple("=+-@")) for cell in row] for row in rows]


def assert_same_structure(name, text, result):
    if name in ("a.md", "a.mdx"):
        assert markup(result) == markup(text), (text, result)
    elif name in ("a.csv", "a.tsv"):
        separator = "," if name == "a.csv" else "\t"
        for old, new in zip(cells(text, separator), cells(result, separator), strict=True):
            assert all(was or not now for was, now in zip(old, new, strict=True)), (text, result)
    elif name != "a.txt":
        assert cues(result) == cues(text), (text, result)


@pytest.mark.parametrize("name", PIECES)
def test_only_the_listed_edits_change_the_file(scripted, tmp_path, name):
    rng, rounds = Random(name), 150
    corrector = scripted(scramble(rng))
    edits = 0
    for _ in range(rounds):
        text = "".join(rng.choice(rng.choice([WORDS, WORDS, PIECES[name]])) for _ in range(30))
        text = (TIMING if name in ("a.srt", "a.vtt") else "") + text
        text = text.replace("\n", rng.choice(["\n", "\r\n"]))
        encoding, mark = rng.choice([("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-be", "\ufeff")])
        (tmp_path / name).write_bytes((mark + text).encode(encoding))
        document = open_document(tmp_path / name)
        corrections = list(correct_document(corrector, document))

        expected = re.split("(?<=\n)", text)
        for line in corrected_lines(document, corrections):
            for edit in reversed(line.correction.edits):
                written = expected[line.number - 1]
                assert written[edit.start : edit.end] == edit.original
                expected[line.number - 1] = written[: edit.start] + edit.replacement + written[edit.end :]
                edits += 1
        result = "".join(expected)
        assert document.to_bytes(corrections) == (mark + result).encode(encoding)
        editable = re.compile(EDITABLE.format(",;" if name in ("a.csv", "a.tsv") else ""))
        assert editable.sub("", result) == editable.sub("", text)
        (tmp_path / name).write_bytes(document.to_bytes(corrections))
        assert len(list(open_document(tmp_path / name).lines())) == len(list(document.lines()))
        assert_same_structure(name, text, result)
    assert edits > rounds / 2


@pytest.mark.parametrize("name", ["a.md", "a.csv", "a.tsv", "a.srt"])
def test_no_term_of_a_glossary_changes_the_structure(scripted, read, name):
    """Unlike the model, a glossary may write any character."""
    rng, made = Random(name), 0
    for _ in range(300):
        term = "".join(rng.choices('新新新a1.#-+=*_`~[]()<>|!:&;,"\\ ', k=rng.randint(1, 3))).strip() or "新"
        text = "".join(rng.choice(rng.choice([WORDS[1:4], WORDS, PIECES[name]])) for _ in range(20))
        document = read(name, text := (TIMING if name == "a.srt" else "") + text)
        corrections = list(correct_document(scripted(str).with_rules(glossary={"乙丙": term}), document))
        result = document.to_bytes(corrections).decode()
        made += result != text
        assert_same_structure(name, text, result)
    assert made > 30
