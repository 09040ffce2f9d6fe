"""Edits as spans that a client can underline: never empty, never overlapping, and clear of markup."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from copygec.server.flat_text import join
from copygec.text.edits import Edit
from copygec.text.script import han_only


class Span(NamedTuple):
    start: int  # In the prose.
    edits: tuple[Edit, ...]  # Of the prose.
    placed: Edit  # All of them as one edit of the client's text, markup included.


def to_spans(prose: str, edits: Sequence[Edit], place: Callable[[Edit], Edit | None]) -> Iterator[Span]:
    """`place` turns an edit of `prose` into one of the client's text, if it can."""
    taken = {i for edit in edits for i in range(edit.start, edit.end)}
    groups: list[tuple[int, int, tuple[Edit, ...]]] = []
    for edit in edits:
        choice = next(
            (span for span in _choices(prose, edit, taken) if place(join(prose, [edit], span))), None
        )
        if choice is None:
            continue
        start, end = choice
        taken.update(range(start, end))
        earlier: tuple[Edit, ...] = ()
        if groups and start < groups[-1][1]:
            start, last_end, earlier = groups.pop()
            end = max(end, last_end)
        groups.append((start, end, (*earlier, edit)))
    for start, end, group in groups:
        if placed := place(join(prose, group, (start, end))):
            yield Span(start, group, placed)


def _choices(prose: str, edit: Edit, taken: set[int]) -> list[tuple[int, int]]:
    if edit.start < edit.end:
        return [(edit.start, edit.end)]
    # Clients drop a match of no length or can't show it, so an insertion takes in a neighbour.
    sides = [i for i in (edit.start - 1, edit.start) if 0 <= i < len(prose)]
    sides.sort(key=lambda i: (_awkwardness(prose[i]), i in taken))
    return [(i, i + 1) for i in sides]


def _awkwardness(character: str) -> int:
    if character.isspace() or ord(character) > 0xFFFF:  # Some clients miscount a span with a surrogate pair.
        return 2
    return 0 if han_only(character) else 1
