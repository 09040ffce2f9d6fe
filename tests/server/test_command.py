import re
import signal
import subprocess
import sys

import pytest
import requests
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.server.listening import listen

WITH_A_SCRIPTED_MODEL = """
from copygec.cli.main import main
from copygec.correction.corrector import Corrector
from copygec.correction.assessment import unjudged
from copygec.correction.search.hypothesis import Hypothesis

def search(sentences):
    return [Hypothesis(s.replace("心", "兴"), [1.0] * (len(s) + 1)) for s in sentences]

Corrector.load = lambda *names, **options: Corrector(unjudged(search), "心", 0.5)
main()
"""


def test_it_serves_on_loopback_logs_no_text_and_stops_cleanly():
    arguments = ["serve", "--port", "0", "--allow-origin", "app://Obsidian.md/"]
    with subprocess.Popen(
        [sys.executable, "-c", WITH_A_SCRIPTED_MODEL, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background shell ignores it.
    ) as process:
        try:
            (api,) = re.findall(r"http://127\.0\.0\.1:\d+/v2", process.stdout.readline())
            form = {"language": "auto", "text": "我很高心。"}
            response = requests.get(f"{api}/check", form, headers={"Origin": "app://obsidian.md"}, timeout=30)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[0], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert response.json()["matches"][0]["offset"] == 3
    assert response.headers["Access-Control-Allow-Origin"] == "app://obsidian.md"


def test_a_port_in_use_is_reported_before_the_model_is_sought():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port), "--model", "missing"])
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert f"port {port}: address already in use" in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "--port"),
        (["--host", "a..b"], "not a known name or address"),
        (["--allow-origin", "a.test"], "a scheme and a host"),
        (["--allow-origin", "https://a.test/path"], "a scheme and a host"),
        (["--port", "0", "--model", "missing"], "no such model"),
    ],
)
def test_bad_arguments(arguments, cause):
    result = CliRunner().invoke(main, ["serve", *arguments])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = CliRunner().invoke(main, ["serve"])
    assert result.exit_code == 2
    assert "copygec[server]" in result.stderr


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "copygec", "serve", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"torch", "fairseq", "fastapi"}
