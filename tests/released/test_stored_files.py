"""What users stored with a released commit opens whole.

dfc1e00 wrote files/, from scripts/sample, and gave the values in files/expected.json. eaaec11 wrote
files/eaaec11.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import torch
from click.testing import CliRunner

from copygec import Corrector
from copygec.cli.main import main
from copygec.research.experiment.plan import read_plan
from copygec.store.loading import load_ensemble

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


@pytest.mark.slow
def test_training_resumes_on_the_prepared_folder_as_it_would_have(fairseq, tmp_path):
    """An update is a whole epoch, so its loss shows that the data, weights and Adam's state all came back."""
    shutil.copy(FILES / "checkpoint_last.pt", tmp_path)
    flags = "--save-dir", tmp_path, *EXPECTED["train"].split()
    printed = fairseq("train", FILES / "data", *flags, "--max-update", 6)
    lines = [line for line in printed.splitlines() if '"train_loss"' in line]
    epochs = [json.loads(line[line.index("{") :]) for line in lines]
    losses = {epoch["train_num_updates"]: float(epoch["train_loss"]) for epoch in epochs}
    assert losses == pytest.approx(EXPECTED["losses"], abs=0.003)


def test_a_training_checkpoint_corrects():
    assert Corrector.load(FILES / "checkpoint_last.pt").correct("今天天气很好。").target == "今天天气很好。"


def test_version_1_of_a_models_folder_gives_its_threshold_and_its_weights():
    folder = FILES / "eaaec11/model"
    (exported,), threshold = load_ensemble([folder])[:2]
    (trained,) = load_ensemble([FILES / "checkpoint_last.pt"]).networks
    torch.testing.assert_close(exported.state_dict(), trained.state_dict(), atol=2e-3, rtol=0)
    assert threshold == 0.95
    assert Corrector.load(folder).correct("今天天气很好。").target == "今天天气很好。"


def test_the_language_model_gives_the_same_probabilities():
    result = CliRunner().invoke(main, ["lm", "prob", str(FILES / "chars.lm"), "我们今天很高兴。"])
    assert result.stdout == EXPECTED["lm"]


def test_the_experiment_file_gives_the_same_runs():
    plan = read_plan(FILES / "experiment.toml", None, {})
    assert plan.keys() == EXPECTED["plan"].keys()
    for name, settings in EXPECTED["plan"].items():
        assert json.loads(json.dumps({key: getattr(plan[name], key) for key in settings})) == settings


@pytest.mark.parametrize("name", ["small", pytest.param("base", marks=pytest.mark.slow)])
def test_the_shipped_weights_give_the_same_probabilities(root, tmp_path, name):
    shown = (
        subprocess.run(["git", "show", f"dfc1e00:checkpoints/{name}/model.pt"], cwd=root, capture_output=True)
        if shutil.which("git")
        else None
    )
    if not shown or shown.returncode:
        pytest.skip("needs git and the repository's history, back to commit dfc1e00")
    (tmp_path / "model.pt").write_bytes(shown.stdout)
    (network,), threshold = load_ensemble([tmp_path], "cpu", "float32")
    recorded = EXPECTED[name]
    source, history, tokens = (torch.tensor(recorded[key]) for key in ("source", "history", "tokens"))
    found = network.decoder.get_normalized_probs(network(source, None, history), log_probs=True)
    is_real = history != 1
    torch.testing.assert_close(
        found[is_real].gather(1, tokens), torch.tensor(recorded["log_probabilities"]), atol=2e-3, rtol=0
    )
    assert threshold == recorded["threshold"]
