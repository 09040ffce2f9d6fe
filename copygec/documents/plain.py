"""Plain text."""

from collections.abc import Iterable

from copygec.documents.prose import Prose, Run
from copygec.documents.text_document import TextDocument


class PlainText(TextDocument):
    def find_prose(self) -> Iterable[Prose]:
        return (Prose(self.source, [Run(start, end)]) for start, end in self.line_spans())
