import pytest

from copygec.documents.correcting import correct_document, corrected_lines
from copygec.documents.document import Reading
from copygec.documents.formats import format_of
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


@pytest.fixture(scope="session")
def read():
    def read(name, text, encoding="utf-8", **reading):
        return format_of(name)(TextFile(name, text, text.encode(encoding), encoding), Reading(**reading))

    return read


@pytest.fixture(scope="session")
def corrected(read, scripted):
    """A text file after its trip. Its bytes and its lines must tell the same story."""

    def corrected(name, text, changes=None, **reading):
        def rewrite(sentence):
            for old, new in changes.items():
                sentence = sentence.replace(old, new)
            return sentence

        document = read(name, text, **reading)
        corrections = list(correct_document(scripted(rewrite) if changes else scripted(), document))
        result = document.to_bytes(corrections).decode()
        assert result == "".join(x.correction.target + x.end for x in corrected_lines(document, corrections))
        return result

    return corrected
