"""Comments in a Word file's margin (ECMA-376 part 1, §17.13.4), added after any that it has."""

import posixpath

from lxml import etree

from copygec.documents.word.marks import AUTHOR, Mark
from copygec.documents.word.markup import WORD_NAMESPACE, Element, W, set_text
from copygec.documents.word.package import Package
from copygec.documents.word.tracked_changes import Reviewer, own_run

_CLUE_INITIALS = "?"


def has_reasons(package: Package, main: str) -> bool:
    """Whether any of copygec's comments may name a fix."""
    return any(
        comment.get(f"{W}author") == AUTHOR and comment.get(f"{W}initials") != _CLUE_INITIALS
        for part in package.related(main, "comments")
        for comment in package.xml(part).iter(f"{W}comment")
    )


def comments_part(package: Package, main: str) -> Element:
    """The part that holds the comments, made if there is none."""
    usual = posixpath.join(posixpath.dirname(main), "comments.xml")
    for part in package.related(main, "comments"):
        return package.change(part)
    empty = etree.Element(f"{W}comments", nsmap={"w": WORD_NAMESPACE})
    package.add(usual, package.xml(usual) if usual in package else empty, main, "comments")
    return package.change(usual)


def add_comment(mark: Mark, first: Element, last: Element, comments: Element, reviewer: Reviewer) -> None:
    """Put a mark's comment on the stretch of a paragraph from `first` to `last`."""
    if first.tag == f"{W}p":  # Nothing in it can be marked, so the comment stands at its end.
        first = last = etree.SubElement(first, f"{W}r")
    elif first.getparent().tag == f"{W}r":  # A text box or a note's mark, whose run takes the comment.
        first = last = own_run(first, reviewer)
    comment = reviewer.sign("comment", mark.author)
    if mark.is_clue:
        comment.set(f"{W}initials", _CLUE_INITIALS)
    comments.append(comment)
    for number, text in enumerate(mark.comment.splitlines()):
        paragraph = etree.SubElement(comment, f"{W}p")
        if not number:
            etree.SubElement(etree.SubElement(paragraph, f"{W}r"), f"{W}annotationRef")
        run = etree.SubElement(paragraph, f"{W}r")
        etree.SubElement(etree.SubElement(run, f"{W}rPr"), f"{W}rFonts", {f"{W}hint": "eastAsia"})
        set_text(etree.SubElement(run, f"{W}t"), text)

    same_id = {f"{W}id": comment.get(f"{W}id")}
    reference = etree.Element(f"{W}r")
    etree.SubElement(reference, f"{W}commentReference", same_id)
    first.addprevious(etree.Element(f"{W}commentRangeStart", same_id))
    last.addnext(reference)
    last.addnext(etree.Element(f"{W}commentRangeEnd", same_id))
