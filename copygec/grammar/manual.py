"""The manual's list of points. `python -m copygec.grammar.manual docs/grammar-points.md` rewrites it."""

import sys
from pathlib import Path

from copygec.grammar.table import GROUPS, POINTS

MARK = "<!-- The rest of this page is generated: python -m copygec.grammar.manual docs/grammar-points.md -->"


def with_current_list(page: str) -> str:
    """The page, with everything after its mark made afresh from the table."""
    lines = [
        page[: page.index(MARK)] + MARK,
        "",
        "| Group | Points, each with a sentence that has its fault |",
        "|---|---|",
    ]
    for group in GROUPS:
        points = (f"`{point.id}` {point.wrong}" for point in POINTS.values() if point.group == group)
        lines.append(f"| `{group}` | {'<br>'.join(points)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_current_list(path.read_text("utf-8")), "utf-8")
