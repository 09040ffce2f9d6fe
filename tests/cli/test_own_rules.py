from pathlib import Path

import pytest

RULE = 'pattern = "点击"\nfix = "单击"\nreason = "我们写作{right}。"\n'


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"house.toml": f"[[rules]]\n{RULE}"}, ["--rules", "house.toml"]),
        ({"house.toml": f"\ufeff[[rules]]\n{RULE}", "copygec.toml": 'rules = "house.toml"'}, []),
        ({"copygec.toml": f"[[rules]]\n{RULE}"}, ["--only", "spelling"]),
        ({"pyproject.toml": f"[[tool.copygec.rules]]\n{RULE}"}, []),
    ],
)
def test_rules_come_from_a_file_or_from_the_settings(correct, files, options):
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")
    assert correct(*options, stdin="请点击按钮，我很高心。\n") == "请单击按钮，我很高兴。\n"
    report = correct(*options, "--format", "lint", "--explain-in", "zh", stdin="请点击按钮。\n")
    assert "own-rule" in report
    assert "我们写作“单击”。" in report


def test_rules_leave_code_and_kept_words_and_can_be_ignored(correct):
    Path("copygec.toml").write_text(f'keep = ["点击率"]\n[[rules]]\n{RULE}', "utf-8")
    Path("a.md").write_text("请点击 `点击`，看点击率。\n", "utf-8")
    assert correct("a.md") == "请单击 `点击`，看点击率。\n"
    assert correct("a.md", "--ignore", "own-rule") == "请点击 `点击`，看点击率。\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'# [[rules]]\n[[rules]]\n{RULE}\n[[rules]]\npattern = "(点击"',
            "house.toml:7: rule 2: a pattern's",
        ),
        ('[[rules]]\nfix = "单击"', "house.toml:1: rule 1: a rule is a table with a pattern"),
        ('rules = [\n{pattern = "点击"},\n{pattern = "a.*b"},\n]', "house.toml:3: rule 2: "),
        (f"[rules]\n{RULE}", "[[rules]]"),
        ("[[rules]]\npattern = 点击", "line 2"),
    ],
)
@pytest.mark.parametrize("option", ["--rules", "--config"])
def test_a_bad_rule_is_refused_with_its_line(correct, option, text, message):
    Path("house.toml").write_text(text, "utf-8")
    assert message in correct(option, "house.toml", stdin="你好。", status=2)


def test_a_file_may_have_no_rules_yet(correct):
    Path("house.toml").write_text("# 待补充\n", "utf-8")
    assert correct("--rules", "house.toml", stdin="请点击按钮。\n") == "请点击按钮。\n"
