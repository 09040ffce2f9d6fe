import pytest

from copygec import explain


@pytest.mark.parametrize(
    ("keep", "source", "target"),
    [
        ("张高心", "张高心很高心。", "张高心很高兴。"),
        ("高心老师", "高心老师很高心。", "高心老师很高兴。"),
        ("高心老师", "高心老師很高心。", "高心老師很高興。"),
        ("張高心", "张高心很高心。", "张高心很高兴。"),
        ("问提", "這個問提很難。", "這個問提很難。"),
    ],
)
def test_a_kept_phrase_holds_in_either_script(scripted, keep, source, target):
    corrector = scripted(lambda s: s.replace("高心", "高兴").replace("问提", "问题"), keep=[keep])
    assert corrector.correct(source).target == target


@pytest.mark.parametrize(
    "address",
    [
        "[说明](docs/我不知到.md)",
        "ftp://example.org/我不知到",
        "HTTPS://EXAMPLE.ORG/我不知到",
        "C:\\资料\\我不知到.txt",
        "\\\\server\\我不知到",
        "~/我不知到",
        "/home/我不知到",
        "/资料/我不知到",
        "docs/我不知到/a.md",
        "我不知到_v2.docx",
        "我不知到(终稿).docx",
        "资料(一)/我不知到[二].png",
        "D:\\我的 文档\\我不知到",
        "D:\\资料（一）\\我不知到",
        "我不知到@example.org",
    ],
)
def test_addresses_stay(scripted, address):
    assert scripted().correct(f"很高心，{address}，很高心").target == f"很高兴，{address}，很高兴"


@pytest.mark.parametrize(
    "text", ["知到和/或知到", "知到TCP/IP协议知到", "知到用Node.js知到", "知到3.50元知到"]
)
def test_what_only_looks_like_an_address_hides_nothing(scripted, text):
    assert scripted().correct(text).target == text.replace("知到", "知道")


@pytest.mark.parametrize(
    ("probability", "target"),
    [(1.0, "《不知道很很好》不知道很好"), (0.8, "《不知到很很好》不知道很好")],
)
def test_a_title_gets_only_confident_spelling_fixes(scripted, probability, target):
    assert scripted(probability=probability).correct("《不知到很很好》不知到很很好").target == target


@pytest.mark.parametrize(
    ("rules", "target"),
    [
        ({"only": ["spelling"]}, "我不知道，很很好"),
        ({"only": ["sound-alike"]}, "我不知道，很很好"),
        ({"ignore": ["spelling"]}, "我不知到，很好"),
        ({"only": ["spelling"], "ignore": ["sound-alike"]}, "我不知到，很很好"),
    ],
)
def test_points_are_chosen_by_id_or_group(scripted, rules, target):
    corrector = scripted()
    assert corrector.with_rules(**rules).correct("我不知到，很很好").target == target
    assert corrector.correct("我不知到，很很好").target == "我不知道，很好"


@pytest.mark.parametrize("rules", [{"only": ["nonsense"]}, {"ignore": "spelling"}, {"glossary": {"甲": ""}}])
def test_bad_rules_are_refused(scripted, rules):
    with pytest.raises(ValueError):
        scripted().with_rules(**rules)


@pytest.mark.parametrize(
    ("glossary", "source", "target"),
    [
        ({"帐号": "账号"}, "帐号和《帐号》，很高心", "账号和《账号》，很高兴"),
        ({"登陆": "登录"}, "請登陸", "請登錄"),
        ({"登入": "登录"}, "請登入\n请登入", "請登錄\n请登录"),
        ({"軟件": "軟體"}, "這個軟件\n这个软件", "這個軟體\n这个软体"),
        ({"裏": "裡"}, "這裏的里長在那裡", "這裡的里長在那裡"),
        ({"小程": "小程序"}, "小程和小程序", "小程序和小程序"),
        ({"github": "GitHub"}, "用github，mygithub，github.com", "用GitHub，mygithub，github.com"),
        ({"甲乙": "丁", "甲乙丙": "戊"}, "甲乙丙，甲乙", "戊，丁"),
        ({"高心": "开心"}, "很高心", "很开心"),
        ({"高新": "高心"}, "高新，高心", "高心，高心"),
    ],
)
def test_the_glossary(scripted, glossary, source, target):
    assert scripted(rounds=2).with_rules(glossary=glossary).correct(source).target == target


def test_the_glossary_outranks_the_threshold_and_only_but_not_a_kept_phrase(scripted):
    corrector = scripted(probability=0.1, keep=["诺曼底登陆"])
    corrector = corrector.with_rules(glossary={"登陆": "登录"}, only=["spelling"])
    assert corrector.correct("诺曼底登陆，请登陆").target == "诺曼底登陆，请登录"


def test_a_glossary_edit_says_where_it_came_from(scripted):
    (edit,) = scripted().with_rules(glossary={"知到": "知道"}).correct("我不知到").edits
    assert explain("我不知到", edit).point == "glossary"
    assert not scripted().with_rules(glossary={"甲": "乙"}, ignore=["glossary"]).correct("甲").edits


@pytest.mark.parametrize(
    ("text", "options", "target"),
    [
        ("我很高心,他也很高心.", {}, "我很高兴，他也很高兴。"),
        ('他说"很很好"就走了。', {}, "他说“很好”就走了。"),
        ("我很高心,你呢", {"ignore": ["punctuation"]}, "我很高兴,你呢"),
        (
            "详见(参见www.a.com上的说明)，安娜(学生)也在。",
            {},
            "详见(参见www.a.com上的说明)，安娜（学生）也在。",
        ),
        ('他说"请看http://a.cn上的内容"就走了。', {}, '他说"请看http://a.cn上的内容"就走了。'),
        ("安娜（学生)也在。", {}, "安娜（学生）也在。"),
        ("安娜(学生)", {"glossary": {"(": "（"}, "ignore": ["punctuation"]}, "安娜（学生)"),
    ],
)
def test_a_rules_marks_hide_no_slip_and_change_in_pairs(scripted, text, options, target):
    assert scripted(checks=True).with_rules(**options).correct(text).target == target
