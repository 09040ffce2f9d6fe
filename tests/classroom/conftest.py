import pytest
from click.testing import CliRunner

from copygec.cli.main import main


@pytest.fixture
def mark(scripted, monkeypatch, tmp_path):
    """Run the command in an empty folder, with `mark.model`. Returns its messages, and counts its loads."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("copygec.Corrector.load", lambda *_, **__: mark.loads.append(1) or mark.model)

    def mark(*arguments, to="marked", status=0):
        result = CliRunner().invoke(main, ["correct", *arguments, *(["--output-dir", to] if to else [])])
        assert result.exit_code == status, (result.output, result.exception)
        return result.stderr

    mark.loads, mark.model = [], scripted()
    return mark
