"""Word files: their paragraphs out, and edits back in as tracked changes with their reasons as comments."""

from copygec.documents.word.document import WORD_SUFFIXES, WordDocument
from copygec.documents.word.from_text import word_from_lines

__all__ = ["WORD_SUFFIXES", "WordDocument", "word_from_lines"]
