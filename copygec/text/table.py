"""Tab-separated lines as spreadsheets save them. The csv module would eat a quote that opens a sentence."""

import re

_QUOTED = re.compile('"(?:[^"]|"")*"')


def all_quoted(cells: list[str]) -> bool:
    return all(_QUOTED.fullmatch(cell) for cell in cells if cell)


def unquote(cell: str, always: bool) -> str:
    """A sentence can be in quotes of its own, but those aren't doubled."""
    is_wrapped = _QUOTED.fullmatch(cell) and (always or '""' in cell)
    return cell[1:-1].replace('""', '"') if is_wrapped else cell


def split_cells(line: str) -> list[str]:
    cells = line.split("\t")
    always = all_quoted(cells)
    return [unquote(cell, always) for cell in cells]
