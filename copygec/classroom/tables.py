"""summary.csv and reviewed.tsv, as a spreadsheet opens them."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from io import StringIO

from copygec.classroom.tally import Row, Tally
from copygec.errors import in_language
from copygec.grammar.practice import point_title

_FIRST = ["作文 Essay", "字数 Characters", "修改 Edits", "每百字 Per 100 characters", "备注 Note"]
_LAST = ["提示 Hints", "已审阅 Reviewed", "接受 Accepted", "待定 Pending", "拒绝 Rejected", "老师添加 Added"]
_BREAKS = re.compile(r"[\n\v]")


def as_csv(tally: Tally) -> bytes:
    """A row for each essay and a column for each point. Programs read the headings, so they never vary."""
    points = [point for point, _ in tally.whole_class().points.most_common()]
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*_FIRST, *(_inert(f"{point_title(point, 'zh')} ({point})") for point in points), *_LAST])
    writer.writerows(_cells(row, points, tally.language) for row in tally.rows)
    return _for_excel(text)


def as_pairs(pairs: Iterable[tuple[str, str]]) -> bytes:
    """It is empty if there are no pairs. An apostrophe would be trained on, so a formula is left out."""
    writer = csv.writer(text := StringIO(), delimiter="\t", lineterminator="\n")
    for pair in pairs:
        cells = [_BREAKS.sub("", side).replace("\t", " ").strip() for side in pair]
        if all(cell and not _is_formula(cell) for cell in cells):
            writer.writerow(cells)
    return _for_excel(text) if text.tell() else b""


def _cells(row: Row, points: list[str], language: str) -> list[str | float]:
    name, note = _inert(row.name), _inert(in_language(row.note, language))
    if row.characters is None:  # A zero would read as faultless.
        return [name, "", "", "", note, *[""] * (len(points) + len(_LAST))]
    counts = [row.points[point] for point in points]
    review = [int(row.is_reviewed), *(row.decisions or [""] * 4)]
    return [name, row.characters, row.edits, round(row.rate, 1), note, *counts, row.hints, *review]


def _for_excel(text: StringIO) -> bytes:
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel guesses wrong.


def _is_formula(cell: str) -> bool:
    """Students write the cells. Excel runs one that starts with =, +, - or @, in either width."""
    return unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@"))


def _inert(cell: str) -> str:
    return f"'{cell}" if _is_formula(cell) else cell
