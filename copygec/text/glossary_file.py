"""A glossary's file. Whatever could be read in two ways is refused, since a pair applies without a judge."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from copygec.errors import InputError
from copygec.text.glossary import check_pair
from copygec.text.headings import are_alike
from copygec.text.lists import ARROW, NUMERAL, is_comment, list_lines, unwrapped
from copygec.text.phrases import fold
from copygec.text.readings import readings
from copygec.text.script import HAN, han_only

_RIGHT_WORDS = (
    "正确|推荐|规范|标准|建议|首选|统一|应[当该用为]|使用|correct|right|preferred|recommended|approved|use"
)
_WRONG_WORDS = "错误|错别|误用|避免|禁用|禁止|弃用|wrong|incorrect|avoid|deprecated|forbidden|errors?"
_NOUNS = "[用术词]语|用[词法字]|[写说]法|词[汇条]|形式|表[述达]|terms?|words?|forms?|spellings?"
_FILLER = f"(?:{_NOUNS}|[词字的用写为]|使用|常见|文本|内容|[\\W_])*"
_WRONG = re.compile(
    f"{_FILLER}(?:{_WRONG_WORDS}|(?:不|非|勿|not |non-|do not |don't )(?:{_RIGHT_WORDS}|要|用|宜|对)"
    f"|[错误旧]|原[文始]?|查找|(?:修改|替换)前|bad|don't|find|from|old|source|original|before|[✗✘×❌]){_FILLER}"
)
_RIGHT = re.compile(
    f"{_FILLER}(?:{_RIGHT_WORDS}|[对正新]|(?:修?改|替换|[改更纠]正)[成后]?"
    f"|good|do|replace(?:ment| with)?|to|new|target|after|correction|[✓✔√✅]){_FILLER}"
)
_OTHER_LABELS = "[不别勿要请现曾常]用|^[正异繁简俗全别原新旧][体称名]字?$"
_HEADING_LIKE = re.compile(f"(?<![a-z])(?:{_RIGHT_WORDS}|{_WRONG_WORDS}|{_NOUNS}|{_OTHER_LABELS})(?![a-z])")
_RIGHT_FIRST = re.compile(f"(?:(?!{_WRONG_WORDS}).)*(?:{_RIGHT_WORDS}).*(?:{_WRONG_WORDS})")
_DELIMITERS = "\t|,;，"
_RULE = re.compile(r"[-=|:\s]{3,}|[,;\s\"]*")  # Of a Markdown table, or a spreadsheet's empty row.
_ALTERNATIVES = re.compile(f"、|(?<=[{HAN}])\\s*/")
# These may part two terms, or be inside one, as in TCP/IP and 不可或缺.
_LATIN_PARTING = re.compile(r"\s*[/／|,;]\s*| or ")
_CONJUNCTION = re.compile(r"(?<=\w\w)\s*(或[者是]?|以?及|[和与與跟])\s*(?=\w\w)")
_MORE_THAN_A_TERM = re.compile(
    rf"\w\s*[、，；。：（<←]|\w[,;] |[{HAN}]\s*[,;:(/|]|[,;][{HAN}]|(?:[{HAN}]|^\d+)\s+[{HAN}]"
    rf"|[{HAN}](?:\s*[【\[]|\s+[-—–])|^[✓✔√✅✗✘❌]"
)
_EXPECTED = "expected a wrong term and a right one, as in “帐号 → 账号”"
_WHICH_COLUMN = "is this a heading, and which column is wrong? Head the columns 错误 and 正确, or use arrows"


class _Columns(NamedTuple):
    delimiter: str  # An arrow is "".
    wrong: int
    right: int


def read_glossary(path: str | Path) -> dict[str, str]:
    """A pair on each line, the wrong term first unless a heading row says otherwise."""
    pairs: dict[str, str] = {}
    lines = [(number, line) for number, line in list_lines(path) if not _RULE.fullmatch(line)]
    columns = None
    is_doubted = False
    for number, line in _below_title(lines):
        try:
            if heading := _heading(line):
                columns = heading
            elif is_comment(line):
                is_doubted = is_doubted or bool(_RIGHT_FIRST.match(fold(line[:200].lower())))
            else:
                sides = _sides(line, columns)
                is_first_row = not pairs and not columns and _delimiter(line)
                if is_first_row and (is_doubted or _may_be_heading(*sides, is_alone=number == lines[-1][0])):
                    raise InputError(_WHICH_COLUMN)
                for wrong, right in _pairs(*sides):
                    check_pair(wrong, right)
                    if pairs.setdefault(wrong, right) != right:
                        raise InputError(f"{wrong} is already changed to {pairs[wrong]}")
                    if pairs.get(right) == wrong:
                        raise InputError(f"an earlier line changes {right} to {wrong}, the other way round")
        except InputError as error:
            raise InputError(str(error), path, number) from None
    return pairs


def _below_title(lines: Sequence[tuple[int, str]]) -> Sequence[tuple[int, str]]:
    """Lines of one cell are a title, if a heading follows them."""
    for index, (_, line) in enumerate(lines):
        if _heading(line):
            return lines[index:]
        if not is_comment(line) and (
            ARROW.search(line) or sum(map(bool, _cells(line, _delimiter(line)))) > 1
        ):
            break
    return lines


def _delimiter(line: str) -> str:
    return "" if ARROW.search(line) else next((mark for mark in _DELIMITERS if mark in line), "\t")


def _cells(line: str, delimiter: str) -> list[str]:
    if not delimiter:
        return [_bare(side) for side in ARROW.split(line)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(str(error)) from None


def _bare(side: str) -> str:
    """One side of an arrow, which may have had a column to itself."""
    return (side.strip().strip(",;").strip() or side.strip()).strip('"') or side.strip()


def _heading(line: str) -> _Columns | None:
    """The columns, if the line names one as wrong and one as right. It may do so in a comment."""
    delimiter = _delimiter(line)
    names = [fold(cell.lower()) for cell in _cells(line[:1000], delimiter)]
    wrong, right = ([i for i, name in enumerate(names) if kind.fullmatch(name)] for kind in (_WRONG, _RIGHT))
    return _Columns(delimiter, *wrong, *right) if len(wrong) == len(right) == 1 and wrong != right else None


def _sides(line: str, columns: _Columns | None) -> tuple[str, str]:
    """The wrong side of a line, and the right one."""
    delimiter = _delimiter(line)
    if columns and (columns.delimiter in line if columns.delimiter else not delimiter):
        cells = _cells(line, columns.delimiter)
        if len(cells) > max(columns[1:]) and (columns.delimiter or len(cells) == 2):
            return cells[columns.wrong], cells[columns.right]
    if columns and columns.wrong > columns.right:
        raise InputError("the heading puts the right term first, but this line isn't in its form")
    cells = [cell for cell in _cells(line, delimiter) if cell]
    if delimiter and len(cells) == 3 and cells[0].isdecimal():
        del cells[0]
    if len(cells) != 2:
        raise InputError(
            _EXPECTED + ("; head other columns 错误 and 正确" if delimiter and cells[2:] else "")
        )
    return cells[0], cells[1]


def _may_be_heading(first: str, second: str, is_alone: bool) -> bool:
    """推建,推荐 is a pair, though 推荐 can head a column. An unlike pair such as 宜,忌 may be a heading."""
    first, second = (fold(unicodedata.normalize("NFKC", cell).lower()) for cell in (first, second))
    is_like = [_HEADING_LIKE.search(cell) or _RIGHT.fullmatch(cell) for cell in (first, second)]
    if is_like[0] or (is_like[1] and not are_alike(first, second)):
        return True
    return not is_alone and not _resemble(first, second)


def _resemble(first: str, second: str) -> bool:
    """Whether they are spelt alike, or share a Han character, or sound the same."""
    if Indel.normalized_similarity(first, second) >= 0.5 or set(han_only(first)) & set(second):
        return True
    return len(first) == len(second) and all(
        set(readings(a)) & set(readings(b)) for a, b in zip(first, second, strict=True)
    )


def _pairs(wrong: str, right: str) -> Iterator[tuple[str, str]]:
    """Several wrong terms may share a right one."""
    if not wrong or not right:
        raise InputError(_EXPECTED)
    if re.sub(r"\W", "", wrong) == re.sub(r"\W", "", right):  # The pair is about the very marks.
        yield wrong, right
        return
    if re.match(f"{NUMERAL}、", wrong):
        raise InputError("does this line begin with its number, or with a term? Give each term its own line")
    terms = [wrong] if unwrapped(wrong) else list(filter(None, map(str.strip, _ALTERNATIVES.split(wrong))))
    if terms[1:] and "、" not in wrong and any(term in right for term in terms):  # 公里/小时 → 公里每小时
        terms = [wrong]
    for each in terms:
        yield _term(each, right), _term(right, each)


def _may_be_several(text: str, other: str) -> bool:
    """Whether one side of a pair may list terms, going by the other side."""
    if (joint := _CONJUNCTION.search(text)) and fold(joint[1][0]) not in fold(other):
        first, second = text[: joint.start()], text[joint.end() :]
        is_list = _resemble(first, second) or (_resemble(first, other) and _resemble(second, other))
        return "或" in joint[1] or (is_list and _letters(other) != _letters(first + second))
    parts, whole = list(map(_letters, _LATIN_PARTING.split(text))), _letters(other)
    if len(parts) < 2 or _LATIN_PARTING.search(other) or whole == "".join(parts):
        return False
    return whole in parts or len(set(parts)) == 1 or all(part[1:] and part[0] == whole[:1] for part in parts)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _term(text: str, other: str) -> str:
    if not unwrapped(text) and (_MORE_THAN_A_TERM.search(text) or _may_be_several(text, other)):
        raise InputError(
            f"{text} may be more than one term. Part wrong terms with 、, begin a remark with #, "
            "or put a whole phrase inside “ ”"
        )
    return unwrapped(text) or text
