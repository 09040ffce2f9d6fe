from datetime import UTC, datetime
from types import SimpleNamespace

import docx

from copygec.documents.backup import write_with_backup
from copygec.documents.leftovers import is_our_copy
from copygec.documents.word import tracked_changes


def test_each_different_file_survives_under_a_name_of_its_own(tmp_path):
    path = tmp_path / "a.txt"
    backups = [write_with_backup(path, data) for data in (b"1", b"1", b"2", b"3")]
    assert backups == [None, None, tmp_path / "a.backup-1.txt", tmp_path / "a.backup-2.txt"]
    assert [file.read_bytes() for file in (*backups[2:], path)] == [b"1", b"2", b"3"]
    assert is_our_copy(backups[2]) and not is_our_copy(path)


def test_a_word_file_is_kept_only_once_it_has_been_reviewed(tmp_path, word_of_text, monkeypatch):
    path = tmp_path / "a.docx"
    write_with_backup(path, word_of_text("我不知到。"))
    monkeypatch.setattr(
        tracked_changes, "datetime", SimpleNamespace(now=lambda _: datetime(2001, 1, 1, tzinfo=UTC))
    )
    later = word_of_text("我不知到。")
    assert later != path.read_bytes() and write_with_backup(path, later) is None
    review = docx.Document(path)
    review.add_paragraph("写得很好！")
    review.save(path)
    reviewed = path.read_bytes()
    assert write_with_backup(path, later).read_bytes() == reviewed
