"""A program written against a released commit, dfc1e00 or eaaec11, keeps working."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.slow
def test_every_command_flag_name_argument_and_route_is_still_there(run, root):
    released = [line for path in HERE.rglob("interface.txt") for line in path.read_text("utf-8").splitlines()]
    present = set(run("python", HERE / "interface.py", PYTHONPATH=str(root)).stdout.splitlines())
    assert [line for line in released if line not in present] == []
