"""The plugin through fairseq's own commands."""

from random import Random

import pytest

pytestmark = pytest.mark.slow

ALPHABET = "我你他的是在有人中大上小天地好心"
SIZES = [
    f"--{side}-{flag}"
    for side in ("encoder", "decoder")
    for flag in ("layers=1", "embed-dim=64", "ffn-embed-dim=128", "attention-heads=4")
]
UNKNOWN = ["龘和靐", "靐和龘", "", "𠮷野家和犇鱻店都好吃😀", "我<unk>你</s>他 <copy0>"]


def printed(output, tag):
    rows = [line.split("\t") for line in output.splitlines() if line.startswith(tag + "-")]
    return [row[-1] for row in sorted(rows, key=lambda row: int(row[0][2:]))]


@pytest.fixture(scope="module")
def toy(fairseq, run, root, tmp_path_factory):
    """A model trained with the stock task and criterion to write 兴 for 心."""
    folder, rng = tmp_path_factory.mktemp("toy"), Random(0)
    strings = list(dict.fromkeys(" ".join(rng.choices(ALPHABET, k=rng.randint(4, 10))) for _ in range(3200)))
    for split, lines in ("test", strings[:100]), ("valid", strings[100:120]), ("train", strings[120:]):
        (folder / f"{split}.src").write_text("\n".join(lines) + "\n", "utf-8")
        (folder / f"{split}.tgt").write_text("\n".join(lines).replace("心", "兴") + "\n", "utf-8")
    prefixes = [f"--{split}pref={split}" for split in ("train", "valid", "test")]
    fairseq("preprocess", "-s", "src", "-t", "tgt", *prefixes, "--joined-dictionary", cwd=folder)
    flags = (
        "--optimizer adam --lr 1e-3 --max-update 600 --batch-size 32 --no-epoch-checkpoints --num-workers 0"
    )
    flags += " --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --arch copy_transformer"
    run("fairseq-train", "data-bin", "--user-dir", root / "copygec", *SIZES, *flags.split(), cwd=folder)
    return folder


def test_a_toy_substitution_is_learned_and_an_ensemble_of_twins_agrees(fairseq, toy):
    def generate(path):
        flags = "--path", path, "--required-batch-size-multiple", 1
        return fairseq("generate", "data-bin", *flags, cwd=toy)

    last = "checkpoints/checkpoint_last.pt"
    alone = generate(last)
    assert sum(h == t for h, t in zip(printed(alone, "H"), printed(alone, "T"), strict=True)) >= 90
    assert printed(generate(f"{last}:{last}"), "H") == printed(alone, "H")


def test_a_stock_checkpoint_corrects_without_its_data(toy):
    from copygec import Corrector

    assert Corrector.load(toy / "checkpoints").correct("他的心是好的").target == "他的兴是好的"


def test_an_ensemble_with_another_dictionary_is_refused(fairseq, root, toy):
    path = f"checkpoints/checkpoint_last.pt:{root}/checkpoints/small/model.pt"
    said = fairseq("generate", "data-bin", "--path", path, cwd=toy, status=1)
    assert "another dictionary" in said and "Traceback" not in said


def test_our_task_searches_with_a_stock_checkpoint_and_no_dictionary(fairseq, toy, tmp_path):
    flags = "--task", "copygec_correction", "--path", toy / "checkpoints/checkpoint_last.pt"
    assert printed(fairseq("interactive", tmp_path, *flags, stdin="他的心中有天地"), "H") == [
        "他的兴中有天地"
    ]


def test_the_shipped_small_corrects_under_the_stock_task(run, root, tmp_path):
    for side in "src", "tgt":
        (tmp_path / f"dict.{side}.txt").write_bytes((root / "checkpoints/small/dict.txt").read_bytes())
    flags = "--user-dir", root / "copygec", "--path", root / "checkpoints/small/model.pt"
    done = run("fairseq-interactive", tmp_path, "-s", "src", "-t", "tgt", *flags, stdin="我 不 知 到 。")
    assert printed(done.stdout, "H") == ["我 不 知 道 。"]


@pytest.mark.parametrize("command", ["generate", "interactive"])
def test_unknown_characters_are_copied_in_order(fairseq, root, tmp_path, build_model, command):
    import torch

    model = build_model(characters="和我你他")  # With a cursor, it copies before any training.
    model.args._name = model.args.arch
    state = torch.load(root / "checkpoints/small/model.pt")
    torch.save(
        state | {"model": model.state_dict(), "cfg": state["cfg"] | {"model": model.args}}, tmp_path / "a.pt"
    )
    (tmp_path / "dict.txt").write_text("和 1\n我 1\n你 1\n他 1\n", "utf-8")
    (tmp_path / "test.txt").write_text("\n".join(UNKNOWN), "utf-8")
    flags = ["--task", "copygec_correction", "--path", tmp_path / "a.pt", "--batch-size", 4, "--unnormalized"]
    flags += ["--buffer-size", 4] if command == "interactive" else []
    output = fairseq(command, tmp_path, *flags, stdin="\n".join(UNKNOWN))
    assert printed(output, "S") == printed(output, "H") == UNKNOWN


def test_registration_happens_once_and_in_spawned_workers(run, tmp_path):
    (tmp_path / "program.py").write_text("""
import multiprocessing
from argparse import Namespace

import copygec.models
from fairseq import criterions, models, tasks, utils

def registered():
    utils.import_user_module(Namespace(user_dir=copygec.__path__[0]))
    names = [*models.ARCH_MODEL_REGISTRY, *tasks.TASK_REGISTRY, *criterions.CRITERION_REGISTRY]
    return [names.count(name) for name in ("copy_transformer", "copygec_denoising", "copygec_loss")]

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(registered(), pool.apply(registered))
""")
    assert run("python", tmp_path / "program.py").stdout == "[1, 1, 1] [1, 1, 1]\n"
