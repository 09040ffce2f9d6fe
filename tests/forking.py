"""Starting our commands from one process that has imported fairseq already, which saves seconds each time.

The `forked` fixture makes the launcher start them so. Tests that don't use it start real interpreters.
"""

import io
import multiprocessing
import os
import runpy
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from multiprocessing import forkserver
from pathlib import Path

import pytest

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preloaded", "tests.forking"])


def _execute(code, arguments, output, log, source, cwd, environment):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, path, mode in (0, source, "rb"), (1, output, "ab"), (2, log, "ab"):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin, sys.argv = os.fdopen(0, encoding="utf-8"), ["-c", *arguments]
    sys.stdout.reconfigure(line_buffering=True)
    exec(code, {})


class Forked:
    """As much of a Popen as the launcher uses."""

    def __init__(self, code, arguments, output, log, source=os.devnull, cwd=None):
        place = cwd or Path.cwd(), {**os.environ, "HF_HUB_OFFLINE": "1"}
        self._process = _CONTEXT.Process(target=_execute, args=(code, arguments, output, log, source, *place))
        self._process.start()
        self.terminate = self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("fork", timeout)


@pytest.fixture(scope="session")
def fork_server(root):
    with chdir(root):  # It looks there for what to load.
        forkserver.ensure_running()


@pytest.fixture(scope="module")
def forked(fork_server):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("copygec.training.commands.start", Forked)
        yield


@pytest.fixture(scope="session")
def fairseq(fork_server, tmp_path_factory):
    """Run a command of fairseq's, with the plugin, and return all that it printed."""

    def fairseq(command, *arguments, stdin="", cwd=None, status=0):
        folder = tmp_path_factory.mktemp("fairseq")
        source, log = folder / "input", folder / "log"
        source.write_text(stdin, "utf-8")
        code = f"import fairseq_cli.{command} as command; command.cli_main()"
        process = Forked(code, list(map(str, arguments)), log, log, source, cwd)
        process.wait()
        printed = log.read_text("utf-8")
        assert process.returncode == status, printed[-3000:]
        return printed

    return fairseq


@pytest.fixture(scope="session")
def sample_data(root, tmp_path_factory):
    """The bundled sample, prepared. Copy it before changing it."""
    from data_prep.__main__ import main

    folder, sample = tmp_path_factory.mktemp("sample") / "data", root / "scripts/sample"
    files = {"--clean": "clean.txt", "--train": "train.tsv", "--dev": "dev.tsv"}
    main([str(folder), *(f"{flag}={sample / name}" for flag, name in files.items())], standalone_mode=False)
    return folder


@pytest.fixture(scope="module")
def stage(forked, root):
    """Do what a training script does in a folder, and return what it printed."""
    main = runpy.run_path(root / "scripts/stage.py")["main"]

    def stage(folder, *arguments, recipe=""):
        printed = io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
            patch.chdir(folder)
            patch.setenv("RECIPE", recipe)
            patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
            main(*map(str, arguments))
        return printed.getvalue()

    return stage
