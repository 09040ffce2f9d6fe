"""A correction as M2, with one token a character."""

from copygec.correction.record import Correction


def as_m2(correction: Correction) -> str:
    """Whitespace is no token. A replacement is Chinese text, so it never collides with M2's own marks."""
    source = correction.source
    lines = ["S " + " ".join("".join(source.split()))]
    done = start = 0
    for edit in correction.edits:
        start += len("".join(source[done : edit.start].split()))
        done = edit.start
        replacement = " ".join(edit.replacement) or "-NONE-"
        lines.append(
            f"A {start} {start + len(edit.original)}|||{edit.type}|||{replacement}|||REQUIRED|||-NONE-|||0"
        )
    if not correction.edits:
        lines.append("A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0")
    return "\n".join(lines) + "\n\n"
