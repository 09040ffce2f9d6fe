import pytest
from click.testing import CliRunner

from copygec.cli.main import main


@pytest.fixture
def correct(scripted, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("copygec.Corrector.load", lambda model, keep, **_: scripted(keep=keep))

    def correct(*arguments, stdin="", status=0):
        result = CliRunner().invoke(
            main, ["correct", *arguments], input=stdin.encode(), catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.stderr if status == 2 else result.stdout_bytes.decode()

    return correct
