"""A Word paragraph's text, and edits to it as tracked changes (ECMA-376 part 1, §17.13.5)."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import TypeAlias

from lxml import etree

from copygec.text.edits import Edit

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_STAND_INS = {f"{W}tab": "\t", f"{W}br": "\v", f"{W}cr": "\v", f"{W}noBreakHyphen": "-"}
_HIDDEN = {f"{W}del", f"{W}moveFrom", f"{W}rt"}  # Deleted text, and the pinyin above a character.
# Someone's pending change can't hold ours, and a ruby's base must stay under its pinyin.
_READ_ONLY = {f"{W}ins", f"{W}moveTo", f"{W}ruby", f"{W}fldSimple"}

Element: TypeAlias = etree._Element


class Paragraph:
    def __init__(self, element: Element) -> None:
        self._element = element
        self.text = "".join(map(_text, self._parts()))

    def track(self, edit: Edit, revision: Callable[[str], Element]) -> bool:
        """Record an edit, if it lies in plain text. Track the last edit first, to keep offsets true."""
        start, end = edit.start, edit.end
        # An insertion takes the formatting of the character before it, as typing there would.
        host = (start, end) if start < end else (max(start - 1, 0), max(start, 1))
        if any(part.tag != f"{W}t" or _READ_ONLY & self._wrappers(part) for part in self._between(*host)):
            return False
        for offset in start, end:
            self._split_at(offset)
        anchor = _own_run(self._between(*host)[0])
        properties = anchor.find(f"{W}rPr")
        for part in self._between(start, end):
            run, anchor = _own_run(part), revision("del")
            run.addprevious(anchor)
            anchor.append(run)
            part.tag = f"{W}delText"
        if edit.replacement:
            insertion = revision("ins")
            run = etree.SubElement(insertion, f"{W}r")
            run.extend(_copy_of(properties))
            etree.SubElement(run, f"{W}t").text = edit.replacement
            (anchor.addnext if end else anchor.addprevious)(insertion)
        return True

    def _wrappers(self, part: Element) -> set[str]:
        tags = set()
        for ancestor in part.iterancestors():
            if ancestor is self._element:
                break
            tags.add(ancestor.tag)
        return tags

    def _parts(self) -> Iterator[Element]:
        for part in self._element.iter(f"{W}t", *_STAND_INS):
            # A text box's paragraphs lie inside this one's, and are corrected on their own.
            if part.getparent().tag == f"{W}r" and not (_HIDDEN | {f"{W}p"}) & self._wrappers(part):
                yield part

    def _spans(self, stop: int) -> Iterator[tuple[Element, int, int]]:
        """The parts that begin before `stop`, each with its first offset and its end."""
        first = 0
        for part in self._parts():
            if first >= stop:
                return
            if length := len(_text(part)):
                yield part, first, first + length
                first += length

    def _between(self, start: int, end: int) -> list[Element]:
        return [part for part, _, last in self._spans(end) if last > start]

    def _split_at(self, offset: int) -> None:
        for part, first, last in self._spans(offset):
            if first < offset < last:
                rest = etree.Element(part.tag)
                part.text, rest.text = part.text[: offset - first], part.text[offset - first :]
                for half in part, rest:
                    half.set(_SPACE, "preserve")
                part.addnext(rest)
                return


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
