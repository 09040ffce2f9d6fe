import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from copygec.cli import main as entry

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")
WAITING = """
import sys, time, copygec.cli.correct, copygec.cli.main
copygec.cli.correct.load_corrector = lambda **_: (print("ready", file=sys.stderr), time.sleep(60))
copygec.cli.main.main()
"""
M2 = "S 我 很 好\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n\n" * 200


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (KeyError, 2), (MemoryError, 2)])
def test_no_failure_looks_like_edits(monkeypatch, error, status):
    def fail(**_):
        raise error

    monkeypatch.setattr("copygec.cli.correct.load_corrector", fail)
    result = CliRunner().invoke(entry.main, ["correct", "--check"], input="好")
    assert result.exit_code == status and len(result.stderr.splitlines()) == (status == 2)


@posix
def test_a_terminated_command_leaves_no_temporary_file(tmp_path):
    command = [sys.executable, "-c", WAITING, "correct", "-o", tmp_path / "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"ready\n" and len(list(tmp_path.iterdir())) == 1
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert not list(tmp_path.iterdir())


def apply(tmp_path, **options):
    (tmp_path / "a.m2").write_text(M2, "utf-8")
    command = [sys.executable, "-m", "copygec", "m2", "apply", tmp_path / "a.m2"]
    return subprocess.run(command, stderr=subprocess.PIPE, **options)


@posix
def test_a_closed_pipe_ends_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = apply(tmp_path, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(tmp_path, unbuffered):
    import resource

    with (tmp_path / "out").open("wb") as out:
        done = apply(
            tmp_path,
            stdout=out,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (done.returncode, done.stderr) == (2, b"copygec: File too large\n")


def test_where_the_shell_leaves_wildcards_files_expand_and_origins_do_not(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in "b.docx", "a.docx":
        (tmp_path / name).touch()
    rest = ["--allow-origin", "*", "--allow-origin=*", "--exclude", "*.docx", "*.md"]
    monkeypatch.setattr(entry, "_SHELL_LEAVES_WILDCARDS", True)
    monkeypatch.setattr(sys, "argv", ["copygec", "*.docx", *rest])
    monkeypatch.setattr(
        "click.Group.main", lambda self, args, windows_expand_args: (args, windows_expand_args)
    )
    assert entry.main() == (["a.docx", "b.docx", *rest], False)
