import pytest

from copygec.documents.formats import open_document
from copygec.errors import InputError


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (b"", "a.DOC", "an old Word file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.docx", "one with a password"),
        (b"PK" + bytes(28) + b"mimetypeapplication/vnd.oasis.opendocument.text", "a.docx", "OpenDocument"),
        (b"{\\rtf1", "a.txt", "Rich Text"),
        (b"%PDF-1.7", "a", "a PDF file"),
    ],
)
def test_a_format_is_known_by_its_name_or_its_bytes(tmp_path, data, name, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=rf"{name}: not read.*{words}.*\.docx"):
        open_document(tmp_path / name)
