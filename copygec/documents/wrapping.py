"""Which of a text's line breaks were made for lack of room. In doubt, the lines stay apart.

Wrapped lines share a margin: each fits inside it, and the start of the next would not have. Lines can
share one by chance, or as verse does, so the text must also show that its sentences ignore the breaks.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from copygec.text.script import han_only

_QUOTATION = re.compile(r"(?:[ \t]*>)*")
_ITEM = re.compile(
    r"[-*+•●■◆]\s|[•●■◆①-⑳]|\d{1,3}(?:[.)](?!\d)|、)|[（(](?:\d{1,3}|[一二三四五六七八九十]+)[）)]"
    r"|[一二三四五六七八九十]+、"
)
_CLOSERS = "”’」』）)》】\"'"
_FINAL_MARKS = tuple("。｡！？!?….：:")
_PAUSES = "，。、；：！？"
_TRAILING = f"{_PAUSES}”’」』）》】"  # No line should start with one, so it hangs, or takes a character down.
_UNBREAKABLE = re.compile(f"[“‘「『（《【]*(?:[!-~]{{1,40}}|.)[{_TRAILING}]{{0,3}}")
_INNER_STOP = re.compile(f"。[{_CLOSERS}]*+.")
_INNER_PAUSE = re.compile(f"[{_PAUSES},].")
_WIDEST = 400  # No page has a margin beyond this.
_USUAL_MARGINS = range(14, 51)  # In characters. Only at these can a single full line show one.
_SLACK = 0.05  # Of the margin. Type that is set in proportion puts more on some lines than on others.
_FULL = 0.75  # In wrapped text, a line this much of the margin runs on, unless it ends a sentence.
_CONTEXT = 6  # Characters on each side of a break, to find the words there.


class Row(NamedTuple):
    start: int  # Of `text`, which lacks the line's quotation marks and the spaces at both ends.
    text: str
    lead: str  # What stands before it.

    @property
    def is_open(self) -> bool:
        """It stops in the middle of a sentence."""
        return not self.text.rstrip(_CLOSERS).endswith(_FINAL_MARKS)


def row_at(source: str, start: int, end: int) -> Row:
    line = source[start:end].rstrip()
    text = line[_QUOTATION.match(line).end() :].lstrip()  # type: ignore[union-attr]
    lead = len(line) - len(text)
    return Row(start + lead, text, line[:lead])


def find_joins(rows: list[Row], *, is_wrapped: bool) -> set[int]:
    """The rows that run on into the next. Unless the user says that it is wrapped, the text must show it."""
    possible = [i for i, (row, following) in enumerate(pairwise(rows)) if _can_follow(row, following)]
    if is_wrapped or not any(rows[i].is_open for i in possible):
        return set(possible) if is_wrapped else set()
    # Editors count a line in columns, and scripts in characters.
    return max((_at_margin(rows, possible, measure) for measure in (_columns, len)), key=len)


def _at_margin(rows: list[Row], possible: list[int], measure: Callable[[str], int]) -> set[int]:
    widths = [measure(row.lead + row.text.rstrip(_TRAILING)) if han_only(row.text) else 0 for row in rows]
    reaches = {i: _reach(rows[i], rows[i + 1], measure) for i in possible}
    margins = {
        i: range(widths[i], int(reaches[i] * (1 + _SLACK))) for i in possible if 0 < widths[i] < _WIDEST
    }
    votes = Counter(margin for i, some in margins.items() if rows[i].is_open for margin in some)
    if not votes:
        return set()
    margin = max(votes, key=lambda margin: (votes[margin], margin))
    full = [i for i, some in margins.items() if margin in some]
    # Mail has wrapped paragraphs beside others, so only the blocks that have a full line count against it.
    blocks = list(accumulate(not row.text for row in rows))
    wrapped_blocks = {blocks[i] for i in full}
    others = {i for i, block in enumerate(blocks) if block in wrapped_blocks}.difference(full)
    longer = sum(widths[i] > margin for i in others)
    # These stop in mid-sentence with room to spare, and are too long for titles.
    strays = sum(rows[i].is_open and 2 * widths[i] > margin for i in others)
    if 4 * longer > len(full) or 2 * strays > votes[margin] or not _ignores_breaks(rows, full, strays):
        return set()
    joins = set(full)
    for i in possible:
        if i in others and rows[i].is_open and widths[i] <= margin:
            # Many programs break only at a space or a hyphen, and so cut a line short beside Latin text.
            is_latin = rows[i].text[-1].isascii() or rows[i + 1].text[0].isascii()
            is_running = i - 1 in joins or rows[i].text[-1] == "-" or bool(_INNER_PAUSE.search(rows[i].text))
            if reaches[i] > _FULL * margin or (is_latin and is_running):
                joins.add(i)
    return joins


def _ignores_breaks(rows: list[Row], full: list[int], strays: int) -> bool:
    """Whether the sentences at the margin run across the breaks, as a list's and a poem's don't."""
    texts = [rows[i].text for i in {*full, *(i + 1 for i in full)}]
    bare = [i for i in full if rows[i].is_open and rows[i].text[-1] not in _PAUSES]
    has_ending = not all(rows[i + 1].is_open for i in full)
    is_margin = len(full) > 1 or len(rows[full[0]].text) in _USUAL_MARGINS
    if is_margin and has_ending and any(map(_INNER_STOP.search, texts)):
        return True
    if 4 * strays > len(full):
        return False
    if len(bare) > 2 and has_ending and any(map(_INNER_PAUSE.search, texts)):
        return True
    cuts = sum(_cuts_word(rows[i].text, rows[i + 1].text) for i in bare)
    return cuts > (0 if has_ending else 1) and 8 * cuts >= len(bare)


def _cuts_word(text: str, following: str) -> bool:
    from copygec.text.words import cut  # jieba is slow to load, and few files come this far.

    before = text[-_CONTEXT:]
    ends = accumulate(map(len, cut(before + following[:_CONTEXT])))
    return following[0] in _TRAILING or (
        len(han_only(text[-1] + following[0])) == 2 and len(before) not in ends
    )


def _can_follow(row: Row, following: Row) -> bool:
    if not row.text or not following.text or _ITEM.match(following.text):
        return False
    if row.lead.count(">") != following.lead.count(">") or "\t" in row.text + following.text:  # Or a table.
        return False
    # A single space is no indent, but what was left of a break between words.
    return _columns(following.lead) <= _columns(row.lead) + 1 or bool(_ITEM.match(row.text))


def _reach(row: Row, following: Row, measure: Callable[[str], int]) -> int:
    """How long the row would be with the least of the next that could have gone on it."""
    piece = _UNBREAKABLE.match(following.text)[0]  # type: ignore[index]
    return measure(row.lead + row.text + " " * piece[0].isascii() + piece)


def _columns(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(c) in "WFA" for c in text)
