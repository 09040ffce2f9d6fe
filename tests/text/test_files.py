import pytest

from copygec.errors import InputError
from copygec.text.files import atomic_path, read_lines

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
