import pytest

from copygec.errors import InputError
from copygec.text.glossary import read_glossary


@pytest.mark.parametrize(
    "text",
    [
        "帐号 → 账号\nvs code -> VS Code\n",
        "# 术语\n\n帐号\t账号\r\nvs code\tVS Code\t\r\n",
        '错误,正确\n"帐号","账号"\n,\nvs code,VS Code',
        "正確\t錯誤\n账号\t帐号\nVS Code\tvs code",
        "Wrong;Right\n帐号;账号\nvs code;VS Code",
    ],
)
def test_a_glossary_as_users_save_it(tmp_path, text):
    (tmp_path / "a").write_bytes(text.encode("utf-8-sig"))
    assert read_glossary(tmp_path / "a") == {"帐号": "账号", "vs code": "VS Code"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("丙", "expected"), ("丙→丁→戊", "expected"), ("甲→丙", "already"), ("丙→丙", "itself")],
)
def test_a_bad_pair_is_named_by_its_line(tmp_path, line, cause):
    (tmp_path / "a").write_text(f"甲→乙\n{line}\n", "utf-8")
    with pytest.raises(InputError, match=f"a:2: .*{cause}"):
        read_glossary(tmp_path / "a")
