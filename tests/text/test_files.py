import errno
import os

import pytest

from copygec.errors import InputError
from copygec.text.files import atomic_path, read_lines, write_file

SIMPLIFIED = "我喜欢学习汉语，今天很高心。\r\n\n他的著作很多。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "gb18030")]
    + [("我喜歡學習漢語，今天很高心。\n", "big5"), ("很开心了^^", "utf-8"), ("啊！", "utf-8")]
    + [("她问：“去哪儿？”我不知到。", "gb18030"), ("我用iPhone 15看NBA Cup，花了3.50元。", "gb18030")],
)
def test_files_as_users_save_them(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert "".join(read_lines(tmp_path / "a", keep_ends=True)) == text


def test_bad_bytes_are_reported_on_their_line(tmp_path):
    (tmp_path / "a").write_bytes("你好。\n再见。\n".encode() + b"\xff\xff\xff\n")
    with pytest.raises(InputError, match=r"a:3: not valid utf-8"):
        list(read_lines(tmp_path / "a"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyError), atomic_path(tmp_path / "a") as temporary:
        temporary.write_text("new")
        raise KeyError
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("a", "old")]


def test_a_full_disk_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: No space"), atomic_path(tmp_path / "a.txt"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert not list(tmp_path.iterdir())


def test_a_file_that_has_come_or_gone_since_it_was_read_is_left(tmp_path):
    (tmp_path / "come").write_bytes(b"theirs")
    for name, read in ("come", b""), ("gone", b"old"):
        with pytest.raises(InputError, match=f"{name}: was saved again"):
            write_file(tmp_path / name, b"ours", read)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("come", b"theirs")]


@pytest.mark.parametrize("data", [b"1", b"12345"])
def test_every_name_of_a_file_gets_the_new_bytes(tmp_path, data):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    write_file(tmp_path / "a", data)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data, data]


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)() != 0, reason="only the superuser gives files away")
def test_a_file_keeps_its_owner(tmp_path):
    (tmp_path / "a").touch()
    os.chown(tmp_path / "a", 1234, 5678)
    write_file(tmp_path / "a", b"new")
    assert ((tmp_path / "a").stat().st_uid, (tmp_path / "a").stat().st_gid) == (1234, 5678)
