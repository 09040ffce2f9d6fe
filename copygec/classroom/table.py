"""summary.csv: a row for each essay and a column for each grammar point, as a spreadsheet opens it."""

import csv
import unicodedata
from io import StringIO

from copygec.classroom.tally import Tally
from copygec.grammar.table import POINTS

_HEADINGS = ["作文 Essay", "字数 Characters", "修改 Edits", "每百字 Per 100 characters", "备注 Note"]


def as_csv(tally: Tally) -> bytes:
    points = [POINTS[point] for point, _ in tally.whole_class().points.most_common()]
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, [*_HEADINGS, *(f"{point.zh} ({point.id})" for point in points)]))
    for row in tally.rows:
        counts = [row.characters, row.edits, round(row.per_100(row.edits), 1)]
        by_point = [row.points[point.id] for point in points]
        # An essay that wasn't marked has empty cells, since a zero would read as faultless.
        cells = [number if row.characters is not None else "" for number in counts + by_point]
        writer.writerow([_inert(row.name), *cells[: len(counts)], _inert(row.note), *cells[len(counts) :]])
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel guesses wrong.


def _inert(cell: str) -> str:
    """Students name the files. Excel runs a cell that starts with =, +, - or @, in either width."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
