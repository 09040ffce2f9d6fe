from queue import Queue

import psutil

from copygec.research.experiment.plan import Variant
from copygec.research.experiment.schedule import make_all
from copygec.training.commands import run


def test_an_experiment_that_is_stopped_stops_its_runs(tmp_path, monkeypatch):
    program = (
        "import os, time\ndef cli_main():\n    print(os.getpid())\n    time.sleep(60)\n    print('ended')"
    )
    (tmp_path / "waiting.py").write_text(program)
    monkeypatch.chdir(tmp_path)
    lines = Queue()

    def make(variant, seed):
        if seed > 1:
            run("waiting", [], tmp_path / f"{seed}.log", on_line=lines.put)

    outcomes = make_all(make, [Variant("a", seeds=(1, 2, 3))], 1)
    next(outcomes)
    pid = int(lines.get(timeout=60))
    outcomes.close()
    assert lines.empty() and not psutil.pid_exists(pid) and not (tmp_path / "3.log").exists()
