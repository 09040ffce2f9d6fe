import os

import pytest

from copygec.store.shipped import SHIPPED, find_checkpoint, find_model

NAMES = ["base", "small"]


def test_the_weights_take_at_most_40_mb():
    assert sum(path.stat().st_size for path in SHIPPED.glob("*/*.pt")) <= 40_000_000


def test_the_models_share_a_dictionary():
    base, small = ((SHIPPED / name / "dict.txt").read_bytes() for name in NAMES)
    assert base == small


@pytest.mark.parametrize("name", NAMES)
def test_a_name_and_its_folder_are_one_model_which_matches_its_manifest(name):
    assert find_model(name) == find_model(SHIPPED / name)
    assert find_model(name).members[0].sha256
    assert find_checkpoint(name) == SHIPPED / name / "model.pt"


@pytest.mark.parametrize("name", NAMES)
def test_the_card_gives_the_stored_threshold(name):
    assert f"{find_model(name).threshold:.2f}" in (SHIPPED / name / "README.md").read_text("utf-8")


def test_the_encoder_of_base_is_pinned():
    assert len(find_model("base").members[0].encoder.revision) == 40


@pytest.mark.slow
def test_the_default_model_corrects_and_then_needs_no_network(run):
    """Unless the encoder is cached, the first run fetches it."""
    text, expected = "我不知到他住在哪儿。\n今天天气很好。\n", "我不知道他住在哪儿。\n今天天气很好。\n"
    assert (
        run("copygec", "correct", stdin=text, HF_HUB_OFFLINE=os.getenv("HF_HUB_OFFLINE", "0")).stdout
        == expected
    )
    offline = run("copygec", "correct", stdin=text, HF_HUB_OFFLINE="1")
    assert (offline.stdout, offline.stderr) == (expected, "")
