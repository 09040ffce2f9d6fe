"""The scripts, from a folder outside the checkout, on the bundled sample."""

import re

import pytest

from copygec import Corrector
from copygec.plugin.models.warm_start import saved_architecture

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
def finetuned(script):
    script("prepare_data.sh")
    script("pretrain_dae.sh", "--max-update", 10)
    return script("finetune.sh", "--max-update", 20, "--sentence-copying")


def test_fine_tuning_loads_the_denoiser_and_validates_by_f05(finetuned):
    assert "loaded from runs/sample-tiny/dae/checkpoint_last.pt: encoder.embed_tokens" in finetuned
    assert "trained from scratch: nothing" in finetuned
    assert re.search(r"label_precision .* alpha .* f05 [\d.]+ .* best_f05", finetuned)


def test_generating_scores_every_sentence(script, finetuned, folder):
    output = script("generate.sh", "runs/sample-tiny/finetuned/checkpoint_best.pt", "--beam", 2)
    assert re.search(r"F_0.5       : \d\.\d{4}", output)
    lines = (folder / "runs/generated/output.txt").read_text("utf-8").splitlines()
    assert len(lines) == 12 and "iPhone" in lines[-1]


def test_a_run_killed_while_saving_resumes(script, finetuned, folder):
    last = folder / "runs/sample-tiny/dae/checkpoint_last.pt"
    last.write_bytes(last.read_bytes()[:5000])
    output = script("pretrain_dae.sh", "--max-update", 12)
    assert "checkpoint_last.pt is not whole" in output
    assert re.search(r"Loaded checkpoint .* @ 10 updates", output)


def test_a_decoder_from_a_users_text_starts_fine_tuning(script, root):
    script("pretrain_decoder.sh", root / "scripts/sample/clean.txt", "lm", "--max-update", 3, RECIPE="tiny")
    flags = "--init-from", "lm/checkpoint_last.pt", "--max-update", 3
    output = script("finetune.sh", root / "scripts/sample/train.tsv", "from-lm", *flags, RECIPE="tiny")
    assert re.search(r"trained from scratch: encoder.layers.*decoder.copy_attention", output)
    again = script("pretrain_decoder.sh", root / "scripts/sample/test.txt", "lm", status=2)
    assert "holds a run on another corpus" in again


def test_the_bert_recipe_trains_and_exports(script, run, tiny_bert, finetuned, folder):
    sizes = "--decoder-embed-dim", 24, "--decoder-ffn-embed-dim", 24, "--max-update", 2
    script("finetune.sh", "runs/sample-data", "bert", "--bert", tiny_bert, *sizes, RECIPE="base")
    table = run("copygec", "export", "bert", "runs/sample-data/dev.tsv", "exported", cwd=folder).stdout
    assert table.count("<- stored") == 1
    assert run("copygec", "correct", "--model", "exported", stdin="你好\n", cwd=folder).stdout == "你好\n"


def test_distilled_targets_are_the_teachers(script, finetuned, folder):
    script("distil.sh", "--model", "small")
    pairs = (folder / "runs/sample-tiny/distilled/data/train.tsv").read_text("utf-8").splitlines()
    sources, targets = zip(*(line.split("\t") for line in pairs), strict=True)
    assert len(pairs) > 50 and sources != targets
    assert tuple(c.target for c in Corrector.load("small").correct_many(sources)) == targets


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pretrain_dae.sh", "absent.txt"], "absent.txt: No such file"),
        (["finetune.sh", "--init-from", "absent.pt"], "absent.pt: No such file"),
        (["generate.sh", "absent.pt"], "absent.pt: No such file"),
    ],
)
def test_a_missing_file_is_one_line(script, arguments, message):
    (line,) = script(*arguments, status=2).splitlines()
    assert message in line


@pytest.fixture(scope="module")
def corpora(root, folder):
    for name, sample in ("sighan/pairs.tsv", "train.tsv"), ("clean/text.txt", "clean.txt"):
        (folder / "corpora" / name).parent.mkdir(parents=True)
        (folder / "corpora" / name).write_bytes((root / "scripts/sample" / sample).read_bytes())
    return "corpora"


def test_base_is_rebuilt_with_the_shipped_architecture(script, root, tiny_bert, folder, corpora):
    flags = "--bert", tiny_bert, "--max-update", 2, "--max-tokens", 300, "--update-freq", 1
    output = script("rebuild.sh", "base", corpora, *flags)
    assert re.findall(r"loaded from runs/base/(.*)/checkpoint_last.pt", output) == ["noised", "real"]
    built, shipped = (
        saved_architecture(path / "model.pt", "copy_transformer_bert") | {"bert": None}
        for path in (folder / "runs/base/model", root / "checkpoints/base")
    )
    assert built == shipped


def test_small_is_rebuilt_from_a_folder_of_corpora(script, tiny_bert, folder, corpora):
    flags = "--embeddings-from", tiny_bert, "--encoder-embed-dim", 16, "--max-update", 2, "--max-tokens", 1000
    output = script("rebuild.sh", "small", corpora, *flags)
    stages = ["dae", "near", "bigrams", "bigrams-near", "noised"]
    assert re.findall(r"loaded from runs/small/(.*)/checkpoint_last.pt", output) == stages
    assert "<- stored" in output
    assert str(tiny_bert).encode() not in (folder / "runs/small/model/model.pt").read_bytes()
    # Two updates teach nothing, but the cursor copies from the start.
    text = "我不知道他住在哪儿。"
    assert Corrector.load(folder / "runs/small/model", threshold=0.9).correct(text).target == text


@pytest.mark.parametrize("by_name", [False, True])
def test_the_shipped_small_is_fine_tuned_with_no_flag_for_its_sizes(script, root, folder, by_name):
    start = "--init-from", "small" if by_name else root / "checkpoints/small/model.pt"
    paths, recipe = ([], "") if by_name else ([root / "scripts/sample/train.tsv", "from-small"], "small-muon")
    flags = "--max-update", 1, "--warmup-updates", 0, "--lr", 1e-5, "--disable-validation"
    script("finetune.sh", *paths, *start, *flags, RECIPE=recipe)
    corrector = Corrector.load(folder / ("runs/sample-small/finetuned" if by_name else "from-small"))
    assert corrector.correct("我不知到他住在哪儿。").target == "我不知道他住在哪儿。"
