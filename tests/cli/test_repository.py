"""Checking a repository: lint, SARIF, folders and settings."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from copygec import Edit, explain
from copygec.cli.main import main

WHY = explain("我不知到。", Edit(3, 4, "到", "道", "S"))


@pytest.fixture
def loads():
    return []


@pytest.fixture
def correct(scripted, monkeypatch, tmp_path, loads):
    monkeypatch.chdir(tmp_path)

    def load(model, keep, **options):
        loads.append({"model": model, **options})
        return scripted(keep=keep)

    monkeypatch.setattr("copygec.Corrector.load", load)

    def correct(*arguments, stdin="", status=0):
        result = CliRunner().invoke(main, ["correct", *arguments], input=stdin.encode())
        assert result.exit_code == status, result.output
        return result.output if status == 2 else result.stdout

    return correct


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def places(output):
    return [line.split(": ")[0].replace("\\", "/") for line in output.splitlines()]


@pytest.mark.parametrize("language", ["zh", "en"])
def test_lint_gives_the_place_in_the_file_and_nothing_else(correct, language):
    write({"a.md": "# 好\n\n> 😀**我**不知\n> 到。\n"})
    expected = f"a.md:4:3: {WHY.point} “不知到。” → “不知道。” {WHY.reason(language)}\n"
    assert correct("a.md", "--format", "lint", "--explain-in", language) == expected


def test_an_edit_across_a_break_is_one_finding_with_a_part_on_each_line(correct):
    write({"a.md": "请先登\n陆。", "terms.txt": "登陆 → 上线"})
    assert places(correct("a.md", "--format", "lint", "--glossary", "terms.txt")) == ["a.md:1:3"]
    records = map(json.loads, correct("a.md", "--format", "json", "--glossary", "terms.txt").splitlines())
    found = [(r["file"], r["line"], r["target"], r["edits"][0]["point"]) for r in records]
    assert found == [("a.md", 1, "请先上", "glossary"), ("a.md", 2, "线。", "glossary")]


def test_sarif(correct):
    write({"文档/a b.md": "好\n\n😀{我}知到。"})
    correct("文档", "-o", "out.sarif")
    (run,) = json.loads(Path("out.sarif").read_bytes())["runs"]
    (result,) = run["results"]
    region = {"startLine": 3, "startColumn": 6, "endLine": 3, "endColumn": 7}
    artifact = {"uri": "%E6%96%87%E6%A1%A3/a%20b.md"}
    assert run["columnKind"] == "unicodeCodePoints"
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    assert result["locations"] == [{"physicalLocation": {"artifactLocation": artifact, "region": region}}]
    (change,) = result["fixes"][0]["artifactChanges"]
    assert change["replacements"] == [{"deletedRegion": region, "insertedContent": {"text": "道"}}]
    assert result["message"]["text"].startswith("“}}知到。”")


def test_a_folder_is_walked_as_git_sees_it(correct):
    skipped = [".hidden/a.md", "node_modules/a.md", "a.py", "site/a.md", "docs/draft.md", "docs/~$a.docx"]
    write(dict.fromkeys(["b.txt", "docs/a.MD", "docs/keep.md", "old/a.md", *skipped], "知到"))
    write({".git/HEAD": "", ".gitignore": "/site/\ndraft.md\nkeep.md", "docs/.gitignore": "!keep.md"})
    assert places(correct(".", "--check", "--exclude", "old", status=1)) == [
        "b.txt:1:2",
        "docs/a.MD:1:2",
        "docs/keep.md:1:2",
    ]
    assert places(correct("docs", "--format", "lint")) == ["docs/a.MD:1:2", "docs/keep.md:1:2"]
    assert places(correct("site", "--format", "lint")) == ["site/a.md:1:2"]
    assert "a folder needs" in correct("docs", status=2)


def test_a_check_of_nothing_does_not_pass(correct):
    write({"docs/a.rst": "知到"})
    assert "holds no file to check" in correct("docs", "--check", status=2)


def test_one_bad_file_hides_no_other(correct):
    write({"a.srt": "知到", "b.md": "知到"})
    output = correct(".", "--check", status=2)
    assert "a.srt: holds no timing" in output and "b.md:1:2" in output


def test_a_pipe_can_be_given_a_name_and_so_a_format(correct):
    text = "`知到`知到"
    assert places(correct("--format", "lint", stdin=f"\n{text}")) == ["-:2:3", "-:2:6"]
    assert places(correct("--format", "lint", "--stdin-name", "a.md", stdin=text)) == ["a.md:1:6"]


def test_a_pipe_is_joined_only_on_request(correct):
    text = "他们走了，我不知\n到。"
    assert correct(stdin=text) == text
    assert correct("--wrapped", stdin=text) == "他们走了，我不知\n道。"


def test_only_and_ignore(correct):
    assert correct("--only", "spelling,glossary", stdin="知到，很很好") == "知道，很很好"
    assert correct("--ignore", "spelling", stdin="知到，很很好") == "知到，很好"
    assert "speling" in correct("--only", "speling", status=2)


@pytest.mark.parametrize(("name", "header"), [("copygec.toml", ""), ("pyproject.toml", "[tool.copygec]\n")])
def test_settings_are_found_upwards_and_flags_overrule_them(correct, monkeypatch, loads, name, header):
    settings = 'only = "spelling"\nthreshold = 0.8\nkeep = "names.txt"\nexclude = ["/docs/old.md"]\n'
    write({name: header + settings + 'glossary = { "帐号" = "账号" }', "names.txt": "王知到"})
    write({"docs/pyproject.toml": "[project", "docs/old.md": "知到"})
    monkeypatch.chdir("docs")
    text = "王知到，我不知到，很很好，帐号"
    assert correct(stdin=text) == "王知到，我不知道，很很好，账号"
    assert correct("--only", "glossary", "--threshold", "0.1", stdin=text) == text.replace("帐", "账")
    assert correct("--config", "none", stdin=text) == "王知道，我不知道，很好，帐号"
    assert [load["threshold"] for load in loads] == [0.8, 0.1, None]
    assert correct("old.md", "--format", "lint") == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("treshold = 0.5", "unknown key 'treshold'; did you mean 'threshold'"),
        ("threshold = 2", "threshold: 2.0 is not in the range"),
        ("rounds = true", "rounds must be a whole number"),
        ("keep = [1]", "keep must be a string or a list of strings"),
        ('keep = "absent.txt"', "keep: File"),
        ('only = ["speling"]', "only: there is no"),
        ('glossary = { "甲" = 1 }', "a glossary's terms must be words"),
        ('[glossary]\n甲 = "乙"', "needs quotes"),
    ],
)
def test_bad_settings_are_refused_by_name(correct, text, cause):
    write({"copygec.toml": text})
    output = correct(status=2)
    assert "copygec.toml: " in output and cause in output


def test_in_place_lists_what_it_changed(correct):
    write({"docs/a.md": "`知到`知到", "docs/b.md": "好"})
    assert places(correct("docs", "--in-place")) == ["docs/a.md:1:6"]
    assert Path("docs/a.md").read_text("utf-8") == "`知到`知道"


@pytest.mark.parametrize("output", ["names.txt", "terms.txt", "copygec.toml"])
def test_the_output_never_replaces_a_file_that_sets_the_command_up(correct, output):
    files = {"names.txt": "甲", "terms.txt": "乙→丙", "copygec.toml": 'glossary = "terms.txt"'}
    write(files)
    assert "would overwrite" in correct("--keep", "names.txt", "-o", f"./{output}", status=2)
    assert Path(output).read_text("utf-8") == files[output]
