"""Slips of punctuation, after GB/T 15834. These read a line as it is written, with its widths and spaces."""

import re
from collections.abc import Callable, Iterator

from copygec.grammar.checking import Fault
from copygec.grammar.table import CHECKS
from copygec.text.script import HAN
from copygec.text.widths import FULL_WIDTH

_HAN = re.compile(f"[{HAN}]")
_CHINESE = f"{HAN}”’」』》）】"  # What a Chinese phrase ends in.
_OPENS = f"{HAN}“‘「『《（【"  # And what one begins with.
_PARTNERS = dict(zip("）)》】」』”", "（（《【「『“", strict=True))
_PAIRED = re.compile("[（(）)《》【】「」『』“”]")
# The bracket of an item's number, as in 1）, or of a smiley.
_LONE_BRACKET = re.compile(
    r"(?:(?:^|[\s，。；：、,;:])(?:[0-9０-９]{1,2}|[A-Za-z一二三四五六七八九十])|[:：;-])\Z"
)
_APPROXIMATE = "一、[两兩二]|[两兩二]、三|三、[四五]|四、五|五、六|六、七|七、八|八、九"
_UNITS = "[十百千万萬个個天岁歲次人位名米斤倍句遍]|年(?![级級])|小[时時]|分[钟鐘]|公[里斤]"


def _widened(marks: str) -> str:
    return marks.strip().translate(FULL_WIDTH)


def _stronger(marks: str) -> str:
    """Of two marks, the one that ends more."""
    return max(_widened(marks), key="、，：；。！？".index)


# A check's name, what it finds, and the fix for that.
_SLIPS: list[tuple[str, re.Pattern[str], Callable[[str], str | None]]] = [
    (name, re.compile(pattern, re.VERBOSE), fix)
    for name, pattern, fix in [
        (
            "ellipsis",
            rf"""(?<=[{_CHINESE}]) (?:[。，、]{{3,}}+|[·•．]{{3,}}+|(?!\.\.\.\s*$)\.{{3,}}+)
                 (?=[{_OPENS}{_CHINESE}，。！？]|\s*$)""",
            lambda _: "……",
        ),
        # These also mark a text that was cut off, or a label such as 加载中..., and so are only hints.
        ("short-ellipsis", rf"(?<=[{_CHINESE}])(?:…(?!…)|\.\.\.(?=\s*$))", lambda _: None),
        ("dash", rf"(?<=[{_CHINESE}])(?:-{{2,4}}|－{{2,3}})(?=[{_OPENS}])", lambda _: "——"),
        (
            "doubled-mark",
            rf"""(?<=[{_CHINESE}A-Za-z0-9])
                 (?:[，。、；：]{{2}}|[？！][，。]|[，。][？！]|(?<=[{HAN}])(?:[，。][,.]|[,.][，。]|,,))
                 (?![，。、；：？！,.A-Za-z0-9])""",
            _stronger,
        ),
        (
            "half-width",
            rf"""(?<=[{_CHINESE}]) (?: [,;:](?![-:;,=/\\()\[\]<>{{}}*]|[DP]\b) | [?!]++(?![=.:\[(]) ) [ ]?
               | (?<=[{_CHINESE}]) (?<!^[一二三四五六七八九十]) \. (?:[ ](?=[{_OPENS}])|(?=[”」]|"?\s*$))
               | (?<=[{HAN}]{{5}}) \. (?=[{HAN}]{{4}}) | (?<=[{HAN}]\)) \. (?=\s*$)
               | (?<=[{HAN}][0-9]) , (?=[{HAN}]) | (?<=[0-9]%) [,;] (?=[{HAN}])""",
            _widened,
        ),
        (
            "approximate-comma",
            rf"(?<![第、期周週初高大拜前列获獲居]) (?:{_APPROXIMATE}) (?=(?:{_UNITS})) (?!.{{0,3}}[、两兩])",
            lambda numbers: numbers.replace("、", ""),
        ),
        ("ellipsis-and-deng", f"(?<=[{_CHINESE}])……(?=等等|等[，。])", lambda _: ""),
        ("comma-before-deng", f"(?<=[{_CHINESE}])、(?=等[，。；])", lambda _: ""),
    ]
]
# A mark that ends a Latin word or a number, between two stretches of Chinese.
_AFTER_LATIN = re.compile(rf"[{HAN}][ ]?[A-Za-z0-9][A-Za-z0-9.%]*+([,;?!][ ]?)(?=[{HAN}])")
_LAST_DOTS = re.compile(rf"、[{HAN}]{{1,8}}(\.\.\.|…)\s*$")
_SAYS = re.compile(f"[{HAN}][:,]")
_STRAIGHT_QUOTES = re.compile('"([^"]*)"')
_CURLY_QUOTE = re.compile("[“”]")
_REVERSED = re.compile("(?<![。！？…])”[^，。；：！？]{1,40}“")
_HANDLE = re.compile(r"@[\w-]{1,30}:")


def faulty_marks(line: str, is_traditional: bool) -> Iterator[Fault]:
    if not _HAN.search(line):
        return
    handles = {handle.end() - 1 for handle in _HANDLE.finditer(line)}
    for name, pattern, fix in _SLIPS:
        for match in pattern.finditer(line):
            if match.start() not in handles:
                yield Fault(CHECKS[name], *match.span(), fix(match[0]))
    if dots := _LAST_DOTS.search(line):  # After a list, they can only be an ellipsis.
        yield Fault(CHECKS["ellipsis"], *dots.span(1), "……")
    for match in _AFTER_LATIN.finditer(line):
        yield Fault(CHECKS["half-width"], *match.span(1), _widened(match[1]))
    yield from _straight_quotes(line, is_traditional)
    yield from _reversed_quotes(line) or _pairs(line)


def _straight_quotes(line: str, is_traditional: bool) -> Iterator[Fault]:
    """Only a pair round Chinese, and with Chinese beside it: name="张三" is code."""
    if line.count('"') % 2:
        return
    quotes = "「」" if "「" in line or (is_traditional and "“" not in line) else "“”"
    for match in _STRAIGHT_QUOTES.finditer(line):
        start, end = match.span()
        before = "：" if _SAYS.match(line, max(0, start - 2), start) else line[start - 1 : start]
        beside = (before + line[end : end + 1]).rstrip("\r\n")
        if _HAN.search(match[1]) and beside and not any(map(str.isascii, beside)):
            yield Fault(CHECKS["straight-quotes"], start, start + 1, quotes[0])
            yield Fault(CHECKS["straight-quotes"], end - 1, end, quotes[1])


def _reversed_quotes(line: str) -> list[Fault]:
    """An input method that loses count writes ”好“. After a stop, ” may close a speech of earlier lines."""
    quotes = list(_CURLY_QUOTE.finditer(line))
    if len(quotes) % 2:
        return []
    faults: list[Fault] = []
    for first, last in zip(quotes[::2], quotes[1::2], strict=True):
        if _REVERSED.fullmatch(line, first.start(), last.end()):
            faults += (
                Fault(CHECKS["reversed-quotes"], *first.span(), "“"),
                Fault(CHECKS["reversed-quotes"], *last.span(), "”"),
            )
        elif first[0] + last[0] != "“”":
            return []
    return faults


def _pairs(line: str) -> Iterator[Fault]:
    """Half-width brackets round Chinese, and marks that lack their partners."""
    opened: dict[str, list[int]] = {mark: [] for mark in _PARTNERS.values()}
    lone = []
    for match in _PAIRED.finditer(line):
        mark, place = match[0], match.start()
        if mark not in _PARTNERS:
            opened[_widened(mark)].append(place)
        elif waiting := opened[_PARTNERS[mark]]:
            yield from _half_width_brackets(line, waiting.pop(), place)
        elif mark not in "”」" and not _LONE_BRACKET.search(line, max(0, place - 3), place):
            lone.append(place)  # A closing quote may end a speech that began in an earlier paragraph.
    # And a speech of several paragraphs opens each of them, but closes only the last.
    first = len(line) - len(line.lstrip())
    lone += (
        place for places in opened.values() for place in places if place > first or line[place] not in "“「"
    )
    for place in lone:
        if not line[place].isascii():
            yield Fault(CHECKS["unpaired"], place, place + 1, None)


def _half_width_brackets(line: str, start: int, end: int) -> Iterator[Fault]:
    """Brackets set off by spaces or marks are a house style, and those after a Latin name are code."""
    opens_on_chinese = _HAN.match(line, start - 1 if start else end + 1)
    is_chinese = _HAN.match(line, start + 1) or _HAN.match(line, end - 1)
    is_mixed = line[start].isascii() != line[end].isascii()
    if is_chinese and (is_mixed or (opens_on_chinese and line[end + 1 : end + 2] != " ")):
        for place in start, end:
            if line[place].isascii():
                yield Fault(CHECKS["half-width"], place, place + 1, _widened(line[place]))
