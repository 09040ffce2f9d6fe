"""Combining systems by a vote on each edit."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from copygec.errors import InputError
from copygec.text.alignment import align
from copygec.text.edits import Edit, apply_edits
from copygec.text.files import read_lines


def vote(source: str, outputs: Sequence[str], min_votes: int | None = None) -> str:
    """The source with each edit that `min_votes` outputs make; by default, more than half of them.

    Two majorities share a system, so their edits can't clash. With fewer votes they can: the edit with
    more votes then wins, or on a tie the earlier system's.
    """
    needed = min_votes or len(outputs) // 2 + 1
    # Blanks around a line would join the first or last edit, and split its votes.
    text = source.strip()
    votes = Counter(edit for output in outputs for edit in align(text, output.strip()))
    chosen: list[Edit] = []
    for edit, count in votes.most_common():
        # Edits that only touch clash too: inserting 道 after 味 and making 味 into 滋味 fix one error.
        if count >= needed and all(edit.end < other.start or other.end < edit.start for other in chosen):
            chosen.append(edit)
    return source.replace(text, apply_edits(text, sorted(chosen, key=lambda edit: edit.start)), 1)


def vote_on_files(
    source: str | Path, outputs: Sequence[str | Path], min_votes: int | None, encoding: str | None
) -> list[str]:
    """A line for each line of `source`."""
    sentences = list(read_lines(source, encoding))
    systems = [_matched(list(read_lines(path, encoding)), path, sentences, source) for path in outputs]
    return [vote(sentence, row, min_votes) for sentence, *row in zip(sentences, *systems, strict=True)]


def _matched(lines: list[str], path: str | Path, sentences: list[str], source: str | Path) -> list[str]:
    """One line for each sentence. Only blank lines at the end of either file may lack a partner."""
    shared = min(len(lines), len(sentences))
    if any(map(str.strip, lines[shared:] + sentences[shared:])):
        raise InputError(f"has {len(lines)} lines, but the source {source} has {len(sentences)}", path)
    lines = lines[:shared] + sentences[shared:]
    pieces = [sorted((len(a.split()), len(b.split()))) for a, b in zip(lines, sentences, strict=True)]
    if 2 * sum(few == 1 and many > 2 for few, many in pieces) > sum(many > 0 for _, many in pieces):
        cause = f"only one of this file and the source {source} is cut by spaces or tabs; remove them"
        raise InputError(cause, path)
    return lines
