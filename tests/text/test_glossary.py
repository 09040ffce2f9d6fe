import pytest

from copygec.errors import InputError
from copygec.text.glossary import Glossary
from copygec.text.glossary_file import read_glossary


@pytest.mark.parametrize(
    "text",
    [
        "帐号 → 账号\nvs code -> VS Code\n",
        "# 术语\n\n帐号\t账号\r\nvs code\tVS Code\t\r\n",
        '错误,正确\n"帐号","账号"\n,\nvs code,VS Code',
        "正確\t錯誤\n账号\t帐号\nVS Code\tvs code",
        "Wrong;Right\n帐号;账号\nvs code;VS Code",
        "正确用词,错误用词\n账号,帐号\nVS Code,vs code",
        "推荐,避免\n账号,帐号\nVS Code,vs code",
        "# 规范写法,不推荐的写法\n账号,帐号\nVS Code,vs code",
        "Preferred term,Do not use\n账号,帐号\nVS Code,vs code",
        '公司术语表,,,\n,,,\n序号,替换为,备注,查找\n1,账号,"见规范，帐→账, 下同",帐号\n2,VS Code,,vs code',
        "正确,错误\n账号,帐号\n\ufeff错误,正确\nvs code,VS Code",
        "| 推荐 | 避免 |\n|---|:--|\n| **账号** | 帐号 |\n| `VS Code` | vs code |",
        "帐号 → 账号  # 见规范\nvs code → VS Code // the editor",
        "帐号,账号#见规范\nvs code\tVS Code\t# 编辑器",
        "1. 帐号 --> 账号\n（2）vs code ==> VS Code",
        "- “帐号”——>“账号”\n* vs code ⇒ VS Code",
        "一、帐号 → 账号\n（二）vs code → VS Code",
        "a. ‘帐号’ → ‘账号’\n- [x] 'vs code' → 'VS Code'",
        "vs code,VS Code\n帐号,账号",
        "1\t帐号\t账号\n2\tvs code\tVS Code",
        "帐号\t→\t账号\nvs code,→,VS Code",
    ],
)
def test_a_glossary_as_users_save_it(tmp_path, text):
    (tmp_path / "a").write_bytes(text.encode("utf-8-sig"))
    assert read_glossary(tmp_path / "a") == {"帐号": "账号", "vs code": "VS Code"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("丙", "expected"),
        ("丙→丁→戊", "expected"),
        ("丙 ← 丁", "expected"),
        ("丙,丁,见规范", "head other columns"),
        ("甲→丙", "already"),
        ("一、的 → 地", "with its number"),
        *(
            (line, "more than one term")
            for line in ("丙→丁 -- 见规范", "丙→丁【注】", "丙→丁 [1]", "❌丙→✅丁")
        ),
        *(
            (line, "more than one term")
            for line in (
                "帐号或帐户 → 账号",
                "土豆或者洋芋 → 马铃薯",
                "帐号和帐户 → 账号",
                "帐号 → 账号或账户",
                "github/Github → GitHub",
                "js / JS → JavaScript",
                "k8s/kube → Kubernetes",
                "vscode or vsc → VS Code",
                "github,Github → GitHub",
                "公里/小时 → 公里每小时",
            )
        ),
        ("丙→丙", "itself"),
        ("乙→甲", "the other way round"),
        *(
            (line, "more than one term")
            for line in ("丙→丁、戊", "丙→丁（见规范）", "丙→丁 见规范", "丙→丁。")
        ),
        *((line, "more than one term") for line in ("丙，丁→戊", "丙 丁→戊", "丙 <-> 丁", "1 丙→丁")),
    ],
)
def test_a_bad_pair_is_named_by_its_line(tmp_path, line, cause):
    (tmp_path / "a").write_text(f"甲→乙\n{line}\n", "utf-8")
    with pytest.raises(InputError, match=f"a:2: .*{cause}"):
        read_glossary(tmp_path / "a")


@pytest.mark.parametrize(
    ("line", "pairs"),
    [
        ("帐号、帐户 → 账号", {"帐号": "账号", "帐户": "账号"}),
        ('"帐号/帐户","账号"', {"帐号": "账号", "帐户": "账号"}),
        *(
            (f"{wrong} → {right}", {wrong.strip("“”"): right})
            for wrong, right in [
                ("tcp/ip", "TCP/IP"),
                ("TCPIP", "TCP/IP"),
                ("TCP/IP", "网际协议"),
                ("ci/cd", "CICD"),
                ("I/O", "input and output"),
                ("w/o", "without"),
                ("A/B测试", "对照测试"),
                ("不可或决", "不可或缺"),
                ("或多或小", "或多或少"),
                ("人民共和国家", "国家"),
                ("中国", "中华人民共和国"),
                ("“公里/小时”", "公里每小时"),
            ]
        ),
        ("github、Github → GitHub", {"github": "GitHub", "Github": "GitHub"}),
        ("c sharp → C#", {"c sharp": "C#"}),
        ("1.5倍 → 一倍半", {"1.5倍": "一倍半"}),
        ("土豆,马铃薯", {"土豆": "马铃薯"}),
        ("做,作\n土豆,马铃薯", {"做": "作", "土豆": "马铃薯"}),
        ("推建,推荐", {"推建": "推荐"}),
        ("推荐 → 建议", {"推荐": "建议"}),
        (", → ，", {",": "，"}),
        ("你好,世界 → 你好，世界", {"你好,世界": "你好，世界"}),
        ("世卫 → “世界卫生组织（WHO）”", {"世卫": "世界卫生组织（WHO）"}),
    ],
)
def test_what_one_line_means(tmp_path, line, pairs):
    (tmp_path / "a").write_text(line, "utf-8")
    assert read_glossary(tmp_path / "a") == pairs


@pytest.mark.parametrize(
    ("above", "cause"),
    [
        ("正确用词,有毛病的\n", "a:1: is this a heading"),
        ("我们说,别用\n", "a:1: is this a heading"),
        ("甲方术语,乙方术语\n", "a:1: is this a heading"),
        ("House form,Other\n", "a:1: is this a heading"),
        *(
            (f"{row}\n", "a:1: is this a heading")
            for row in ("宜,忌", "Yes,No", "正體,異體", "现用名,曾用名")
        ),
        ("# 左边是正确写法，右边是错误写法\n", "a:2: .*which column is wrong"),
        ("正确,错误\n登陆 → 登录\n", "a:2: the heading puts the right term first"),
        ("错误,正确,备注\n,登录,动词\n", "a:2: expected"),
    ],
)
def test_a_table_that_could_run_backwards_is_refused(tmp_path, above, cause):
    (tmp_path / "a").write_text(above + "账号,帐号\n", "utf-8")
    with pytest.raises(InputError, match=cause):
        read_glossary(tmp_path / "a")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("请按装修风格选家具。", []),
        ("請按裝修風格選家具。", []),
        ("我们可以经过那里。", []),
        ("请先按装软件，按装好再用。", ["按装", "按装"]),
        ("我不知到他的银行帐号。", ["知到", "帐号"]),
    ],
)
def test_a_term_that_only_straddles_words_is_left(text, found):
    glossary = Glossary({"按装": "安装", "以经": "已经", "知到": "知道", "帐号": "账号"})
    assert [edit.original for edit in glossary.edits(text, "auto", lambda *_: True)] == found
