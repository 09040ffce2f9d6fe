import pytest
from huggingface_hub import try_to_load_from_cache

from copygec.correction.names import SHIPPED

NAMES = ["base", "small"]


def test_the_weights_take_at_most_40_mb():
    assert sum((SHIPPED / name / "model.pt").stat().st_size for name in NAMES) <= 40_000_000


def test_the_models_share_a_dictionary():
    base, small = ((SHIPPED / name / "dict.txt").read_bytes() for name in NAMES)
    assert base == small


@pytest.mark.parametrize("name", NAMES)
def test_the_card_gives_the_stored_threshold(name):
    from copygec.models.checkpoint import read_checkpoint

    threshold = read_checkpoint(SHIPPED / name / "model.pt")["copygec"]["threshold"]
    assert f"| {threshold:.2f}, the default |" in (SHIPPED / name / "README.md").read_text("utf-8")


def test_the_default_model_corrects_without_a_network(run):
    if not try_to_load_from_cache("google-bert/bert-base-chinese", "model.safetensors"):
        pytest.skip("needs bert-base-chinese, which the first `copygec correct` fetches")
    done = run("copygec", "correct", stdin="我不知到他住在哪儿。\n今天天气很好。\n")
    assert done.stdout == "我不知道他住在哪儿。\n今天天气很好。\n"
