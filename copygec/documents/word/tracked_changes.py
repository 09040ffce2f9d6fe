"""Marks on a Word paragraph as tracked changes of its text and its formatting (ECMA-376 part 1, §17.13.5)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, pairwise

from lxml import etree

from copygec.documents.word.marks import Mark
from copygec.documents.word.markup import Element, W, set_text
from copygec.documents.word.paragraph import Paragraph, Stretch

# Each has its own underline, since a highlight is lost on a grey print.
_LOOKS = {"hint": {"highlight": "yellow", "u": "wave"}, "place": {"highlight": "cyan", "u": "thick"}}
# The end of the order that the standard sets for a run's properties.
_ORDER = (
    "highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange"
)
_LAST_PROPERTIES = [W + tag for tag in _ORDER.split()]


class Reviewer:
    """Signs changes and comments, with ids that nothing in `parts` uses."""

    def __init__(self, parts: Iterable[Element], tracks_highlights: bool) -> None:
        self.tracks_highlights = tracks_highlights
        taken = {element.get(f"{W}id") for part in parts for element in part.iter()}
        self._ids = (name for name in map(str, count(1)) if name not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def new_id(self) -> str:
        return next(self._ids)

    def sign(self, tag: str, author: str) -> Element:
        return etree.Element(W + tag, {f"{W}id": self.new_id(), f"{W}author": author, f"{W}date": self._date})


def track(
    paragraph: Paragraph, marks: Sequence[Mark], reviewer: Reviewer
) -> list[tuple[Mark, Element | None, Element | None]]:
    """Make marks that the paragraph allows. Each comes back with the first and last element under it."""
    cuts = sorted({offset for mark in marks for offset in (mark.start, mark.end)})
    paragraph.stretches = [piece for stretch in paragraph.stretches for piece in _cut(stretch, cuts)]
    targets = {mark: _stretches_of(paragraph, mark) for mark in marks}
    # Every run is split before any is wrapped, since a split inside a deletion would spread it.
    for stretch in (stretch for target in targets.values() for stretch in target):
        own_run(stretch.element, reviewer)
    insertions: dict[int, Element] = {}  # The last one at each offset.
    made = {
        mark: _change(mark, targets[mark], insertions, reviewer)
        for mark in sorted(targets, key=lambda mark: (mark.start, mark.end))
        if mark.replacement is not None
    }
    anchored: list[tuple[Mark, Element | None, Element | None]] = []
    for mark, target in targets.items():
        if mark.highlight:
            for stretch in target:
                _highlight(stretch.element.getparent(), _LOOKS[mark.highlight], mark.author, reviewer)
        if not target or not all(stretch.takes_comments for stretch in target):
            host = next((stretch.host for stretch in target if not stretch.takes_comments), paragraph.anchor)
            anchored.append((mark, host, host))
        elif mark in made:
            anchored.append((mark, made[mark][0], made[mark][-1]))
        else:
            anchored.append((mark, _outer(target[0]), insertions.get(target[-1].end, _outer(target[-1]))))
    return anchored


def has_hint(stretches: Sequence[Stretch]) -> bool:
    """Whether an earlier run left a hint on all of these."""
    path = f"{W}rPr" + "".join(f"/{W}{name}[@{W}val='{look}']/.." for name, look in _LOOKS["hint"].items())
    return bool(stretches) and all(each.element.getparent().find(path) is not None for each in stretches)


def _stretches_of(paragraph: Paragraph, mark: Mark) -> list[Stretch]:
    """Those that a mark would touch. A change has none if it may not be made."""
    if mark.replacement is None:
        return paragraph.overlapping(mark.start, mark.end)
    return paragraph.under(mark.start, mark.end)


def own_run(content: Element, reviewer: Reviewer) -> Element:
    """Give each thing in the run around `content` a run of its own, with the same formatting."""
    run = previous = content.getparent()
    for child in [child for child in run if child.tag != f"{W}rPr"][1:]:
        twin = etree.Element(run.tag, run.attrib)
        previous.addnext(twin)
        twin.extend(_formatting_of(run))
        for revision in twin.iter(f"{W}rPrChange"):
            revision.set(f"{W}id", reviewer.new_id())
        twin.append(child)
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


def _change(
    mark: Mark, target: list[Stretch], insertions: dict[int, Element], reviewer: Reviewer
) -> list[Element]:
    made = [_delete(stretch.element, mark.author, reviewer) for stretch in target if mark.start < mark.end]
    if mark.replacement:
        insertion = reviewer.sign("ins", mark.author)
        run = etree.SubElement(insertion, f"{W}r")
        run.extend(_formatting_of(target[0].element.getparent()))
        etree.strip_elements(run, f"{W}rPrChange")  # New text has no earlier formatting.
        set_text(etree.SubElement(run, f"{W}t"), mark.replacement)
        if made:
            made[-1].addnext(insertion)
        elif mark.start in insertions:
            insertions[mark.start].addnext(insertion)
        elif target[0].end == mark.start:
            _outer(target[0]).addnext(insertion)
        else:
            _outer(target[0]).addprevious(insertion)
        made.append(insertion)
        insertions[mark.end] = insertion
    return made


def _delete(text: Element, author: str, reviewer: Reviewer) -> Element:
    run, deletion = text.getparent(), reviewer.sign("del", author)
    run.addprevious(deletion)
    deletion.append(run)
    text.tag = f"{W}delText"
    return deletion


def _highlight(run: Element, look: dict[str, str], author: str, reviewer: Reviewer) -> None:
    if run[0].tag != f"{W}rPr":
        run.insert(0, etree.Element(f"{W}rPr"))
    properties = run[0]
    if reviewer.tracks_highlights and properties.find(f"{W}rPrChange") is None:
        revision = reviewer.sign("rPrChange", author)
        revision.append(deepcopy(properties))
        properties.append(revision)
    for name, setting in look.items():
        for old in properties.findall(W + name):
            properties.remove(old)
        later = _LAST_PROPERTIES[_LAST_PROPERTIES.index(W + name) :]
        place = next((i for i, each in enumerate(properties) if each.tag in later), len(properties))
        properties.insert(place, etree.Element(W + name, {f"{W}val": setting}))


def _outer(stretch: Stretch) -> Element:
    """A stretch's run, or the deletion that it has been put in."""
    run = stretch.element.getparent()
    return run.getparent() if run.getparent().tag == f"{W}del" else run


def _formatting_of(run: Element) -> list[Element]:
    first = next(iter(run), None)  # `len` and `find` would go through a run of any length.
    return [] if first is None or first.tag != f"{W}rPr" else [deepcopy(first)]
