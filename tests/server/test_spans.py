import random
import re
from functools import partial

import pytest

from copygec.server.annotation import Piece, to_document
from copygec.server.flat_text import FlatText
from copygec.server.spans import to_spans
from copygec.text.edits import apply_edits, make_edit

READ_AS = {"<p>": "\n\n", "<x>": "某"}


def parse(written):
    pieces = re.split("(<.*?>)", written)
    return to_document(
        [Piece(p, READ_AS.get(p, ""), True) if p.startswith("<") else Piece(p, p) for p in pieces]
    )


def replacements(document, edits):
    if not document.texts:
        return []
    (prose,) = document.texts
    edits = [make_edit(prose, *edit) for edit in edits]
    return [span.placed for span in to_spans(prose, edits, partial(FlatText(document).place, 0))]


@pytest.mark.parametrize(
    ("written", "edits", "expected"),
    [
        ("甲乙", [(1, 1, "新")], [("甲", "甲新")]),
        ("甲乙", [(0, 0, "新")], [("甲", "新甲")]),
        ("😀乙", [(1, 1, "新")], [("乙", "新乙")]),
        ("𠮷乙", [(1, 1, "新")], [("乙", "新乙")]),
        ("甲。乙", [(2, 2, "新")], [("乙", "新乙")]),
        ("甲<p>乙", [(1, 1, "。"), (3, 3, "新")], [("甲", "甲。"), ("乙", "新乙")]),
        ("<x>乙", [(1, 1, "新")], [("乙", "新乙")]),
        ("<x><x>", [(1, 1, "新")], []),
        ("甲乙", [(0, 1, "丙"), (1, 1, "新")], [("甲", "丙"), ("乙", "新乙")]),
        ("甲", [(0, 0, "前"), (1, 1, "后")], [("甲", "前甲后")]),
        ("甲乙", [(0, 0, "前"), (0, 2, "丙")], [("甲乙", "前丙")]),
        ("甲<b>乙</b>丙", [(1, 2, "")], [("乙", "")]),
        ("甲<b>乙</b>丙", [(0, 2, "乙甲"), (2, 3, "丁")], [("丙", "丁")]),
        ("甲<x>乙", [(1, 2, "丙")], []),
        ("甲<b>乙</b>丙丁", [(0, 4, "丙丁甲乙")], []),
    ],
)
def test_spans(written, edits, expected):
    assert [(e.original, e.replacement) for e in replacements(parse(written), edits)] == expected


def test_an_edit_may_cross_parts_with_no_markup_between():
    document = to_document([Piece("甲", "甲"), Piece("", "", True), Piece("乙", "乙")])
    assert [e.original for e in replacements(document, [(0, 2, "乙甲")])] == ["甲乙"]


def test_any_edits_leave_the_markup_whole_and_plain_text_loses_none():
    rng = random.Random(0)
    for _ in range(3000):
        alphabet = [*"甲乙。 😀", *rng.choice([[], ["<b>", "<p>", "<x>"]])]
        document = parse("丙" + "".join(rng.choices(alphabet, k=rng.randrange(8))))
        cuts = sorted(rng.choices(range(len(document.texts[0]) + 1), k=2 * rng.randrange(5)))
        edits = [(a, b, "新" * rng.randint(a == b, 2)) for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
        found = replacements(document, edits)
        result = apply_edits(document.source, found)
        assert all(edit.original for edit in found)
        assert re.findall("<.*?>", result) == re.findall("<.*?>", document.source)
        if document.source == document.texts[0]:
            assert result == apply_edits(
                document.texts[0], [make_edit(document.texts[0], *edit) for edit in edits]
            )
