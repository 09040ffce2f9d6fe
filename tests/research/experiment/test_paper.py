"""The paper's grid, and its one definition."""

import csv

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.research.experiment.plan import read_plan
from copygec.training.flags import deciding
from copygec.training.recipe import read_recipe

GRID = "scripts/experiments/paper.toml"


def test_the_recipe_is_the_grids_whole_system(root):
    plan = read_plan(root / GRID, "paper", {})
    whole = plan["whole-system"]
    for variant, stage in zip((plan[whole.start_from], whole), read_recipe("paper").stages, strict=True):
        defaults = "--task", variant.task, "--best-checkpoint-metric", "loss"
        assert deciding([*defaults, *variant.train]) == deciding(stage.flags)


def test_the_two_core_runs_of_the_first_release_keep_their_flags(root):
    released, present = (
        read_plan(root / f, None, {}) for f in ("tests/released/files/experiment.toml", GRID)
    )
    assert {name: present[name].train for name in released} == {n: v.train for n, v in released.items()}


@pytest.mark.slow
def test_the_whole_grid_runs_at_toy_size(forked, root, sample_data, tmp_path):
    grid = tmp_path / "paper.toml"
    grid.write_text((root / GRID).read_text("utf-8").replace("[1, 2, 3]", "[1]"), "utf-8")
    (tmp_path / "input").write_text("1\t我很很好。\n", "utf-8")
    (tmp_path / "truth").write_text("1, 3, 3, R\n", "utf-8")
    values = {"data": sample_data, "test": root / "scripts/sample/test.m2"}
    values |= {"cged_input": tmp_path / "input", "cged_truth": tmp_path / "truth"}
    arguments = [
        str(grid),
        "--size=toy",
        f"--output={tmp_path}",
        *(f"--set={k}={v}" for k, v in values.items()),
    ]
    done = CliRunner().invoke(main, ["experiment", *arguments])
    assert done.exit_code == 0, done.stderr
    table = csv.DictReader((tmp_path / "results.csv").read_text("utf-8").splitlines())
    rows = {row["variant"]: row for row in table}
    assert list(rows) == list(read_plan(grid, "toy", {}))
    assert all(row["runs"] == "1" and float(row["perplexity"]) > 1 for row in rows.values())
    assert rows["whole-system"]["published"] == "42.64"
    assert rows["sentence-copying"]["published_alpha"] == "0.81 0.57"
    assert 0 < float(rows["copying"]["alpha_faulty"]) < 1 and not rows["transformer"]["alpha_faulty"]
    # Two updates teach nothing, but the characters outside the dictionary are kept where they are restored.
    assert all(
        rows["whole-system"][name] for name in ("mean", "precision", "recall", "cged_position", "cged_R")
    )
    for unranked in "transformer", "copying-unknown-unrestored":
        assert f"{unranked}, seed 1: it scores " in done.stdout and not rows[unranked]["mean"]
