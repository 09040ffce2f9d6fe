"""Telling the header of a table of pairs from its data, and what each column holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple


def _names(telling: str, filler: str = "") -> re.Pattern[str]:
    """A column's name is made of nothing but these words, and has at least one telling word."""
    filler = f"(?:sentences?|sent|text|句子?|语句|文本?|的|后|[0-9一二三]|[\\W_]{filler})*"
    return re.compile(f"{filler}(?:(?:{telling}){filler})+")


_ID = re.compile(r"(?:s|sent(?:ence)?[ _]?)?id|no\.?|index|idx|#|[编序题編題][号號]|")
_SOURCE = _names(
    "source|src|input|origin(?:al)?|ori|wrong|incorrect|erroneous|errors?|before"
    "|原始?|源|[错錯][误誤]?|病|输入|(?:修?改|纠[错正])前|[学學]生的?(?:句子?|作文|答案)",
    "|[学學]生",
)
_TARGET = _names(
    "targets?|tgt|trg|references?|refs?|correct(?:ions?|ed)?|right|gold|output|hypothesis|hyp|prediction|after"
    "|正[确確]|改正?|修[改正]|[纠订糾訂][正错]|[参參]考|答案|目标|输出|批改|[老教][师師]的?句子?",
    "|[老教][师師]|标准|结果",
)
_ASIDE = re.compile(
    r"labels?|(?:error[ _]?)?types?|notes?|comments?|level|score|names?"
    "|(?:错误)?类型|标签|[备備][注註]|[说說]明|姓名|[评評][语語]"
)
_SENTENCE_ENDS = tuple('。！？.!?，,；;…”」"')
_MOST_TITLE_ROWS = 10


class Header(NamedTuple):
    row: int
    first: tuple[int, ...]
    """The columns of the id and the source, where the header names them."""
    asides: frozenset[int]
    """The columns that hold no text to compare, such as a label."""

    def arrange(self, cells: list[str]) -> list[str]:
        """The id, the source, and then the corrections. A row that is too short stays as it is."""
        if max(self.first, default=0) >= len(cells):
            return cells
        others = (cell for i, cell in enumerate(cells) if i not in self.first and i not in self.asides)
        return [*(cells[i] for i in self.first), *others]


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The header may stand under a title, whose rows have one cell of text each."""
    for row, cells in enumerate(rows[:_MOST_TITLE_ROWS]):
        names = [cell.strip().lower() for cell in cells]
        if sum(map(bool, names)) < 2:
            continue
        ids, sources, targets, asides = (
            [i for i, name in enumerate(names) if pattern.fullmatch(name) and (name or i == 0)]
            for pattern in (_ID, _SOURCE, _TARGET, _ASIDE)
        )
        is_named = names[0] in ("source", "src", "原句") or (ids[:1] == [0] and names[0] not in ("", "no."))
        if not (is_named or (targets and (sources or names[0] in ("text", "sentence", "句子")))):
            return None
        if sources and targets:
            unknown = (i for i, name in enumerate(names) if name and i not in (*ids, *sources, *targets))
            asides += (i for i in unknown if not _holds_corrections(rows[row + 1 :], sources[0], i))
        return Header(row, (*ids[:1], sources[0]) if sources else (), frozenset(asides))
    return None


def _holds_corrections(rows: Sequence[Sequence[str]], source: int, column: int) -> bool:
    filled = [row for row in rows if len(row) > max(source, column) and row[column].strip()]
    return not filled or any(are_alike(row[source], row[column]) for row in filled)


def is_unknown_header(first: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is two unlike labels, above rows that are sentences with their corrections."""
    if len(first) < 2 or not all(map(is_unpunctuated, first[:2])) or are_alike(*first[:2]):
        return False
    pairs = sum(len(row) > 1 and are_alike(*row[:2]) and not is_unpunctuated(row[1]) for row in others)
    return 2 * pairs > len(others)


def is_unpunctuated(cell: str) -> bool:
    return bool(cell.strip()) and not cell.rstrip().endswith(_SENTENCE_ENDS)


def are_alike(source: str, target: str) -> bool:
    """Whether they share half their characters, or half their words if they are English."""
    first, second = (set(text.split() if text.isascii() else text) for text in (source, target))
    return 2 * len(first & second) >= max(len(first), len(second))
