"""Word files: their paragraphs out, and edits back in as tracked changes with their reasons as comments."""

from copygec.documents.word.document import WordDocument
from copygec.documents.word.from_text import new_document, word_from_lines
from copygec.documents.word.marks import Mark

__all__ = ["Mark", "WordDocument", "new_document", "word_from_lines"]
