"""The manual's list of points. `python -m copygec.grammar.manual docs/grammar-points.md` rewrites it."""

import sys
from pathlib import Path

from copygec.grammar.table import GROUPS, POINTS

MARK = "<!-- The rest of this page is generated: python -m copygec.grammar.manual docs/grammar-points.md -->"


def with_current_list(page: str) -> str:
    """The page, with everything after its mark made afresh from the table."""
    lines = [page[: page.index(MARK)] + MARK]
    for group in GROUPS:
        lines += [
            "",
            f"### `{group}`",
            "",
            "| Point | About | 内容 | Wrong | Right |",
            "|---|---|---|---|---|",
        ]
        lines += [
            f"| `{point.id}` | {point.en} | {point.zh} | {point.wrong} | {point.right} |"
            for point in POINTS.values()
            if point.group == group
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_current_list(path.read_text("utf-8")), "utf-8")
