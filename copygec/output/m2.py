"""A correction as M2, with one token a character."""

from copygec.correction.record import Correction


def as_m2(correction: Correction) -> str:
    """Whitespace is no token. A replacement's characters are spaced, so they never spell M2's own marks."""
    source = correction.source
    lines = ["S " + " ".join("".join(source.split()))]
    done = start = 0
    for edit in correction.edits:
        start += len("".join(source[done : edit.start].split()))
        done = edit.start
        replacement = " ".join("".join(edit.replacement.split())) or "-NONE-"
        end = start + len("".join(edit.original.split()))
        lines.append(f"A {start} {end}|||{edit.type}|||{replacement}|||REQUIRED|||-NONE-|||0")
    if not correction.edits:
        lines.append("A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0")
    return "\n".join(lines) + "\n\n"
