import json

import pytest
from click.testing import CliRunner

from copygec.cli.main import main

GOLD = """\
S 我 很 高心 。
A 2 3|||S|||高兴|||REQUIRED|||-NONE-|||0

S 他 学习 努力 了 了 。
A 1 3|||Wo|||努力 学习|||REQUIRED|||-NONE-|||0
A 4 5|||R|||-NONE-|||REQUIRED|||-NONE-|||0
"""


@pytest.fixture
def write(tmp_path):
    """Save text as a file in a scratch folder, and return its path."""

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return str(path)

    return save


@pytest.fixture
def run():
    """What a `copygec` command that succeeds prints."""

    def invoke(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture
def score(run):
    return lambda *arguments: json.loads(run("score", "--json", *arguments))


@pytest.fixture
def refused():
    """The one line that a `copygec` command prints when it refuses its input."""

    def invoke(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1), result.output
        return result.stderr

    return invoke


@pytest.fixture
def files(write):
    """Two systems' outputs, and their gold."""
    first = write("first", "我 很 高兴 。\n他 学习 努力 了 了 。\n")
    second = write("second", "我 也 很 高心 。\n他 努力 学习 了 了 。\n")
    return first, second, write("gold", GOLD)
