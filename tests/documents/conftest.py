import pytest

from copygec.documents.correcting import correct_document, corrected_lines
from copygec.documents.plain import PlainText
from copygec.documents.word import word_from_lines
from copygec.text.files import TextFile


@pytest.fixture
def word_of_text(scripted):
    """Make the Word file that the scripted corrector gives for a text."""

    def make(text):
        document = PlainText(TextFile("a.txt", text, text.encode()))
        return word_from_lines(corrected_lines(document, correct_document(scripted(), document)), "a.txt")

    return make
