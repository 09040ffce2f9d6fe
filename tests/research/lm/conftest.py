import random

import pytest
from click.testing import CliRunner

from copygec.cli.main import main


@pytest.fixture
def lm(tmp_path, monkeypatch):
    """Run `copygec lm` in a folder that holds the three-sentence corpus as goods.txt."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "goods.txt").write_text("商品 和 服务\n商品 和服 物美价廉\n服务 和 货币\n", "utf-8")

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["lm", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status:
            assert result.stderr.splitlines()[-1].startswith("copygec: ")
        return result.stderr if status else result.stdout

    return run


@pytest.fixture(scope="session")
def sentences():
    """Make seeded sentences of Zipf-distributed characters."""

    def make(seed, count, characters=12):
        rng = random.Random(seed)
        alphabet = [chr(0x4E00 + i) for i in range(characters)]
        weights = [1 / rank for rank in range(1, characters + 1)]
        return ["".join(rng.choices(alphabet, weights, k=rng.randint(1, 8))) for _ in range(count)]

    return make
