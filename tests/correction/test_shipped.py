import pytest
from huggingface_hub import try_to_load_from_cache

from copygec.correction.shipped import BASE_THRESHOLD, SHIPPED

NAMES = ["base", "small"]


def test_the_weights_take_at_most_40_mb():
    assert sum((SHIPPED / name / "model.pt").stat().st_size for name in NAMES) <= 40_000_000


def test_the_models_share_a_dictionary():
    base, small = ((SHIPPED / name / "dict.txt").read_bytes() for name in NAMES)
    assert base == small


@pytest.mark.parametrize(("name", "row"), [("base", "`model.pt` alone"), ("small", "the default")])
def test_the_card_gives_the_stored_threshold(name, row):
    from copygec.network.checkpoint import read_checkpoint

    threshold = read_checkpoint(SHIPPED / name / "model.pt")["copygec"]["threshold"]
    assert f"| {threshold:.2f}, {row} |" in (SHIPPED / name / "README.md").read_text("utf-8")


def test_the_card_gives_the_threshold_of_base():
    assert f"| {BASE_THRESHOLD:.2f}, the default |" in (SHIPPED / "base/README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("names", "threshold", "expected"),
    [
        ("base", None, (["base", "small"], BASE_THRESHOLD)),
        (("base",), 0, (["base", "small"], 0)),
        (SHIPPED / "base", None, (["base"], 0.7)),
        (["base", "small"], None, (["base", "small"], 0.7)),
        ("small", None, (["small"], 0.7)),
    ],
)
def test_only_the_bare_name_base_brings_small(monkeypatch, build_model, names, threshold, expected):
    from copygec import Corrector

    loaded, thresholds = [], []

    def load(path):
        loaded.append(path.parent.name)
        return build_model(), 0.7

    monkeypatch.setattr("copygec.correction.loading.load_model", load)
    monkeypatch.setattr(
        "copygec.correction.batched_search.BatchedSearch",
        lambda models, beam, least: thresholds.append(least),
    )
    Corrector.load(names, threshold=threshold)
    assert (loaded, *thresholds) == expected


def test_the_default_model_corrects_without_a_network(run):
    if not try_to_load_from_cache("google-bert/bert-base-chinese", "model.safetensors"):
        pytest.skip("needs bert-base-chinese, which the first `copygec correct` fetches")
    done = run("copygec", "correct", stdin="我不知到他住在哪儿。\n今天天气很好。\n")
    assert done.stdout == "我不知道他住在哪儿。\n今天天气很好。\n"
