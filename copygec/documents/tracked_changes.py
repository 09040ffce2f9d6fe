"""A Word paragraph's text, and edits to it as tracked changes (ECMA-376 part 1, §17.13.5)."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from copy import deepcopy
from itertools import accumulate, takewhile
from typing import TypeAlias

from lxml import etree

from copygec.text.edits import Edit

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_EQUATION = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_STAND_INS = {f"{W}tab": "\t", f"{W}br": "\v", f"{W}cr": "\v", f"{W}noBreakHyphen": "-"}
_STAND_INS |= dict.fromkeys([_EQUATION, f"{W}sym", f"{W}drawing", f"{W}object", f"{W}pict"], "\ufffc")
_HIDDEN = {f"{W}del", f"{W}moveFrom", f"{W}rt"}  # Deleted text, and the pinyin above a character.
# Someone's pending change can't hold ours, and a ruby's base must stay under its pinyin.
_READ_ONLY = {f"{W}ins", f"{W}moveTo", f"{W}ruby", f"{W}fldSimple"}

Element: TypeAlias = etree._Element


class Paragraph:
    def __init__(self, element: Element) -> None:
        self._element = element
        self._parts = [part for part in element.iter(f"{W}t", *_STAND_INS) if self._is_shown(part)]
        self._starts = [0, *accumulate(len(_text(part)) for part in self._parts)]
        self.text = "".join(map(_text, self._parts))

    def track(self, edit: Edit, revision: Callable[[str], Element]) -> bool:
        """Record an edit, if it lies in plain text. Track the last edit first, to keep offsets true."""
        # An insertion takes the formatting of the character before it, as typing there would.
        start = edit.start if edit.original else max(edit.start - 1, 0)
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, max(edit.end, 1))
        parts = self._parts[first:last]
        if any(part.tag != f"{W}t" or _READ_ONLY & self._wrappers(part) for part in parts):
            return False
        _split(parts[-1], edit.end - self._starts[last - 1])
        if edit.original:
            parts[0] = _split(parts[0], edit.start - self._starts[first])
        anchor = _own_run(parts[0])
        properties = anchor.find(f"{W}rPr")
        for part in parts if edit.original else []:
            run, anchor = _own_run(part), revision("del")
            run.addprevious(anchor)
            anchor.append(run)
            part.tag = f"{W}delText"
        if edit.replacement:
            insertion = revision("ins")
            run = etree.SubElement(insertion, f"{W}r")
            run.extend(_copy_of(properties))
            etree.SubElement(run, f"{W}t").text = edit.replacement
            (anchor.addnext if edit.end else anchor.addprevious)(insertion)
        return True

    def _is_shown(self, part: Element) -> bool:
        in_text = part.tag == _EQUATION or part.getparent().tag == f"{W}r"
        # A text box's paragraphs lie inside this one's, and are corrected on their own.
        return bool(in_text and _text(part) and not (_HIDDEN | {f"{W}p"}) & self._wrappers(part))

    def _wrappers(self, part: Element) -> set[str]:
        return {a.tag for a in takewhile(lambda a: a is not self._element, part.iterancestors())}


def _split(part: Element, offset: int) -> Element:
    """Cut a text element in two if `offset` is inside it. Returns the second half, or else the element."""
    if not 0 < offset < len(part.text):
        return part
    rest = etree.Element(part.tag)
    part.text, rest.text = part.text[:offset], part.text[offset:]
    for half in part, rest:
        half.set(_SPACE, "preserve")
    part.addnext(rest)
    return rest


def _text(part: Element) -> str:
    return _STAND_INS.get(part.tag) or part.text or ""


def _copy_of(properties: Element | None) -> list[Element]:
    if properties is None:
        return []
    copy = deepcopy(properties)
    etree.strip_elements(copy, f"{W}rPrChange")  # Its revision id must stay unique.
    return [copy]


def _own_run(part: Element) -> Element:
    """Split the run around `part`, so that it is alone there, with the same formatting."""
    run = part.getparent()
    before = [sibling for sibling in part.itersiblings(preceding=True) if sibling.tag != f"{W}rPr"][::-1]
    for siblings, attach in (before, run.addprevious), (list(part.itersiblings()), run.addnext):
        if siblings:
            twin = etree.Element(run.tag, run.attrib)
            twin.extend(_copy_of(run.find(f"{W}rPr")) + siblings)
            attach(twin)
    return run
