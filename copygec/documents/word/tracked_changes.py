"""Edits to a Word paragraph as tracked changes (ECMA-376 part 1, §17.13.5)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, pairwise

from lxml import etree

from copygec.documents.word.markup import Element, W, set_text
from copygec.documents.word.paragraph import Paragraph, Stretch
from copygec.text.edits import Edit

AUTHOR = "copygec"


class Reviewer:
    """Signs changes and comments, with ids that nothing in `parts` uses."""

    def __init__(self, parts: Iterable[Element]) -> None:
        taken = {element.get(f"{W}id") for part in parts for element in part.iter()}
        self._ids = (name for name in map(str, count(1)) if name not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def sign(self, tag: str) -> Element:
        return etree.Element(
            W + tag, {f"{W}id": next(self._ids), f"{W}author": AUTHOR, f"{W}date": self._date}
        )


def track(
    paragraph: Paragraph, edits: Sequence[Edit], reviewer: Reviewer
) -> Iterator[tuple[Element, Element]]:
    """Record edits that the paragraph allows, and yield the first and last element of each."""
    cuts = sorted({offset for edit in edits for offset in (edit.start, edit.end)})
    paragraph.stretches = [piece for stretch in paragraph.stretches for piece in _cut(stretch, cuts)]
    targets = [paragraph.under(edit) for edit in edits]
    # Every run is split before any is wrapped, since a split inside a deletion would spread it.
    runs = {stretch.element: own_run(stretch.element) for target in targets for stretch in target}
    last_insertion: dict[int, Element] = {}
    for edit, target in zip(edits, targets, strict=True):
        marks = [_delete(stretch.element, reviewer) for stretch in target if edit.original]
        if edit.replacement:
            model = runs[target[0].element]
            insertion = _insertion(edit.replacement, model, reviewer)
            if marks:
                marks[-1].addnext(insertion)
            elif edit.start in last_insertion:
                last_insertion[edit.start].addnext(insertion)
            elif target[0].end == edit.start:
                (model.getparent() if model.getparent().tag == f"{W}del" else model).addnext(insertion)
            else:
                model.addprevious(insertion)
            marks.append(insertion)
            last_insertion[edit.end] = insertion
        yield marks[0], marks[-1]


def own_run(content: Element) -> Element:
    """Give each thing in the run around `content` a run of its own, with the same formatting."""
    run = previous = content.getparent()
    for child in [child for child in run if child.tag != f"{W}rPr"][1:]:
        twin = etree.Element(run.tag, run.attrib)
        previous.addnext(twin)
        twin.extend([*_formatting_of(run), child])
        previous = twin
    return content.getparent()


def _cut(stretch: Stretch, cuts: list[int]) -> Iterator[Stretch]:
    inside = cuts[bisect_right(cuts, stretch.start) : bisect_left(cuts, stretch.end)]
    if not inside:
        yield stretch
        return
    element, text = stretch.element, stretch.element.text
    for start, end in pairwise([stretch.start, *inside, stretch.end]):
        if start > stretch.start:
            element.addnext(element := etree.Element(f"{W}t"))
        set_text(element, text[start - stretch.start : end - stretch.start])
        yield stretch._replace(start=start, end=end, element=element)


def _delete(text: Element, reviewer: Reviewer) -> Element:
    run, deletion = text.getparent(), reviewer.sign("del")
    run.addprevious(deletion)
    deletion.append(run)
    text.tag = f"{W}delText"
    return deletion


def _insertion(text: str, model: Element, reviewer: Reviewer) -> Element:
    insertion = reviewer.sign("ins")
    run = etree.SubElement(insertion, f"{W}r")
    run.extend(_formatting_of(model))
    set_text(etree.SubElement(run, f"{W}t"), text)
    return insertion


def _formatting_of(run: Element) -> list[Element]:
    first = next(iter(run), None)  # `len` and `find` would go through a run of any length.
    if first is None or first.tag != f"{W}rPr":
        return []
    copy = deepcopy(first)
    etree.strip_elements(copy, f"{W}rPrChange")  # Its revision id must stay unique.
    return [copy]
