"""Plain text. If it is wrapped, as mail and text from a PDF are, a paragraph is read as one line."""

from collections.abc import Iterator

from copygec.documents.prose import Prose, ProseBuilder, Run
from copygec.documents.text_document import TextDocument
from copygec.documents.wrapping import find_joins, row_at


class PlainText(TextDocument):
    def find_prose(self) -> Iterator[Prose]:
        spans = list(self.line_spans())
        rows = [] if self.reading.wrapped is False else [row_at(self.source, *span) for span in spans]
        joins = find_joins(rows, is_wrapped=bool(self.reading.wrapped))
        builder = ProseBuilder(self.source)
        for i, (start, end) in enumerate(spans):
            if i in joins or i - 1 in joins:
                builder.wrap()
                builder.text(rows[i].start, rows[i].start + len(rows[i].text))
                if i not in joins:
                    yield builder.finish()
            else:
                yield Prose(self.source, [Run(start, end)])
