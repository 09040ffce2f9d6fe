"""The scripts, from a folder outside the checkout, on the bundled sample."""

import re
import shutil

import pytest

from copygec import Corrector
from copygec.errors import InputError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my runs")


@pytest.fixture(scope="module")
def script(run, root, folder):
    def script(name, *arguments, **options):
        done = run("bash", root / "scripts" / name, *arguments, cwd=folder, **options)
        return done.stdout + done.stderr

    return script


@pytest.fixture(scope="module")
def finetuned(stage, folder, sample_data):
    shutil.copytree(sample_data, folder / "runs/sample-data")
    stage(folder, "copygec_denoising", "--max-update", 10)
    return stage(folder, "copygec_correction", "--max-update", 20, "--sentence-copying")


def test_fine_tuning_loads_the_denoiser_and_validates_by_f05(finetuned):
    assert "loaded from runs/sample-tiny/dae/checkpoint_last.pt: encoder.embed_tokens" in finetuned
    assert "trained from scratch: nothing" in finetuned
    assert re.search(r"label_precision .* alpha .* f05 [\d.]+ .* best_f05", finetuned)


def test_generating_needs_only_the_checkpoint_and_scores_every_sentence(script, finetuned, folder):
    shutil.copy(folder / "runs/sample-tiny/finetuned/checkpoint_best.pt", folder / "alone.pt")
    output = script("generate.sh", "alone.pt", "--beam", 2)
    assert re.search(r"F_0.5       : \d\.\d{4}", output)
    lines = (folder / "runs/generated/output.txt").read_text("utf-8").splitlines()
    assert len(lines) == 12 and "iPhone" in lines[-1]


def test_a_run_killed_while_saving_resumes(stage, finetuned, folder):
    last = folder / "runs/sample-tiny/dae/checkpoint_last.pt"
    last.write_bytes(last.read_bytes()[:5000])
    output = stage(folder, "copygec_denoising", "--max-update", 12)
    assert "checkpoint_last.pt is not whole" in output
    assert re.search(r"Loaded checkpoint .* @ 10 updates", output)


def test_a_decoder_from_a_users_text_starts_fine_tuning(stage, root, folder):
    sample = root / "scripts/sample"
    stage(folder, "copygec_lm", sample / "clean.txt", "lm", "--max-update", 3, recipe="tiny")
    shutil.copy(folder / "lm/checkpoint_last.pt", folder / "lm.pt")  # Away from its dict.txt.
    flags = "--init-from", "lm.pt", "--max-update", 3
    output = stage(folder, "copygec_correction", sample / "train.tsv", "from-lm", *flags, recipe="tiny")
    assert re.search(r"trained from scratch: encoder.layers.*decoder.copy_attention", output)
    with pytest.raises(InputError, match="holds a run on another corpus"):
        stage(folder, "copygec_lm", sample / "test.txt", "lm")
    with pytest.raises(InputError, match="holds a run with another dictionary"):
        stage(folder, "copygec_lm", root / "tests/released/files/data", "lm")


def test_the_bert_recipe_trains_at_sizes_for_a_cpu(stage, tiny_bert, sample_data, folder):
    flags = "--bert", tiny_bert, "--decoder-embed-dim", 24, "--decoder-ffn-embed-dim", 24, "--max-update", 2
    stage(folder, "copygec_correction", sample_data, "bert", *flags, recipe="base")
    assert Corrector.load(folder / "bert").correct("你好").target == "你好"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pretrain_dae.sh", "absent.txt"], "absent.txt: No such file"),
        (["pretrain_decoder.sh", "--init-from", "base"], "no decoder to pre-train"),
        (["finetune.sh", "--init-from", "absent.pt"], "absent.pt: no such model"),
        (["generate.sh", "absent.pt"], "absent.pt: No such file"),
    ],
)
def test_a_mistake_is_one_line(script, arguments, message):
    (line,) = script(*arguments, status=2).splitlines()
    assert message in line


def test_rebuilding_prepares_the_corpora_with_the_drills_for_the_recipe(script, root, folder):
    for name, sample in ("sighan/pairs.tsv", "train.tsv"), ("clean/text.txt", "clean.txt"):
        (folder / "corpora" / name).parent.mkdir(parents=True)
        shutil.copy(root / "scripts/sample" / sample, folder / "corpora" / name)
    output = script("rebuild.sh", "small", "corpora", "--no-such-flag", status=2)
    assert "small.toml: stages.dae, with your flags: unrecognized arguments: --no-such-flag" in output
    assert len((folder / "runs/small/data/clean.txt").read_text("utf-8").splitlines()) > 10_000


@pytest.mark.parametrize("by_name", [False, True])
def test_the_shipped_small_is_fine_tuned_with_no_flag_for_its_sizes(stage, root, folder, by_name):
    start = "--init-from", "small" if by_name else root / "checkpoints/small/model.pt"
    paths = [] if by_name else [root / "scripts/sample/train.tsv", "from-small"]
    flags = "--max-update", 1, "--warmup-updates", 0, "--lr", 1e-5, "--disable-validation"
    stage(folder, "copygec_correction", *paths, *start, *flags)
    corrector = Corrector.load(folder / ("runs/sample-small/finetuned" if by_name else "from-small"))
    assert corrector.correct("我不知到他住在哪儿。").target == "我不知道他住在哪儿。"
