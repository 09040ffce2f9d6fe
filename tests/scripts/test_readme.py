"""The README's commands for the plugin, as they are printed there."""

import re

import pytest


@pytest.mark.slow
def test_the_plugins_commands_run_as_printed(run, root, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (root / "README.md").read_text("utf-8"), re.DOTALL)
    (commands,) = (block for block in blocks if "fairseq-train" in block)
    for name in "copygec", "data_prep", "scripts":
        (tmp_path / name).symlink_to(root / name)
    output = run("bash", "-e", "-c", commands, cwd=tmp_path, PYTHONPATH=str(tmp_path)).stdout
    assert (tmp_path / "runs/trial/checkpoint_last.pt").is_file()
    assert (tmp_path / "runs/sample-tiny/dae/checkpoint_best.pt").is_file()
    assert float(re.search(r"F_0.5       : (\d\.\d{4})", output)[1]) > 0
