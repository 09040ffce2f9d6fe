import logging

import pytest
import torch
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.network.dictionary import CharacterDictionary
from copygec.plugin.tasks.correction import CopygecCorrectionTask, CorrectionConfig
from copygec.plugin.tasks.denoising import CopygecDenoisingTask, DenoisingConfig
from copygec.plugin.tasks.unknown_characters import keep_unknown

CHARACTERS = "天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏"
SETTINGS = {"seed": 7, "train_subset": "train"}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "dict.txt").write_text("".join(f"{c} 1\n" for c in CHARACTERS), "utf-8")
    (tmp_path / "clean.txt").write_text("".join(CHARACTERS[i:] + "\n" for i in range(12)), "utf-8")
    pairs = [f"{c}天\t{c}地" for c in CHARACTERS[:6]] + ["日月\t日月", "\t天", "", "天" * 201 + "\t地"]
    (tmp_path / "train.tsv").write_text("\n".join(pairs), "utf-8")
    return tmp_path


def iterator(task, epoch, workers=0):
    if "train" not in task.datasets:
        task.load_dataset("train")
    return task.get_batch_iterator(task.dataset("train"), max_sentences=3, epoch=epoch, num_workers=workers)


def pairs(task, batches):
    return [
        (task.dictionary.string(source), task.dictionary.string(target))
        for batch in batches
        for source, target in zip(batch["net_input"]["src_tokens"], batch["target"], strict=True)
    ]


def denoiser(data):
    return CopygecDenoisingTask(DenoisingConfig(data=str(data), **SETTINGS))


def test_noise_is_fresh_each_epoch_with_any_number_of_workers(data):
    def two_epochs(workers):
        task = denoiser(data)
        return [pairs(task, iterator(task, epoch, workers).next_epoch_itr()) for epoch in (1, 2)]

    first, second = two_epochs(0)
    assert len(set(first) - set(second)) == 12
    assert two_epochs(2) == [first, second]


def test_noise_repeats_after_resuming(data):
    task, resumed = denoiser(data), denoiser(data)
    before, after = iterator(task, 3), iterator(resumed, 3)
    batches = before.next_epoch_itr()
    next(batches)
    after.load_state_dict(before.state_dict())
    assert pairs(resumed, after.next_epoch_itr()) == pairs(task, batches)


def test_the_noise_command_writes_the_pairs_that_training_sees(data):
    task = denoiser(data)
    written = CliRunner().invoke(main, ["noise", str(data), "--seed", "7", "--epoch", "2"]).stdout
    assert sorted(tuple(line.split("\t")) for line in written.splitlines()) == sorted(
        pairs(task, iterator(task, 2).next_epoch_itr())
    )


def test_denoising_can_take_the_targets_as_clean_text(data):
    (data / "valid.txt").write_text("天地\n", "utf-8")
    task = CopygecDenoisingTask(DenoisingConfig(data=str(data), with_targets=True, **SETTINGS))
    targets = [target for _, target in pairs(task, iterator(task, 1).next_epoch_itr())]
    clean = [CHARACTERS[i:] for i in range(12)]
    assert sorted(targets) == sorted([*clean, *(f"{c}地" for c in CHARACTERS[:6]), "日月", "天", "地"])
    assert len(task.read_split("valid")) == 1


def test_empty_and_over_long_pairs_are_skipped_and_counted(data, caplog):
    with caplog.at_level(logging.INFO):
        CopygecCorrectionTask(CorrectionConfig(data=str(data), **SETTINGS)).load_dataset("train")
    assert "kept 7 pairs; skipped 1 empty and 1 over-long" in caplog.text


def test_sentence_copying_marks_an_equal_number_of_correct_pairs(data):
    task = CopygecCorrectionTask(CorrectionConfig(data=str(data), sentence_copying=True, **SETTINGS))
    batches = list(iterator(task, 1).next_epoch_itr())
    marked = torch.cat([task.for_training(batch)["net_input"]["copied_rows"] for batch in batches]).tolist()
    assert marked == [source == target for source, target in pairs(task, batches)]
    assert (marked.count(True), marked.count(False)) == (6, 6)


def test_the_share_of_correct_pairs_is_as_asked(data):
    task = CopygecCorrectionTask(CorrectionConfig(data=str(data), correct_share=0.25, **SETTINGS))
    assert (
        sorted(s == t for s, t in pairs(task, iterator(task, 2).next_epoch_itr())) == [False] * 6 + [True] * 2
    )


def test_a_corpus_can_be_thinned(data):
    (data / "train.corpus").write_text("near\n" * 2 + "far\n" * 8)
    task = CopygecCorrectionTask(CorrectionConfig(data=str(data), corpus_shares="far:0", **SETTINGS))
    assert set(pairs(task, iterator(task, 1).next_epoch_itr())) == {("天天", "天地"), ("地天", "地地")}


def test_a_search_may_not_drop_or_repeat_an_unknown_character():
    hypothesis = {"tokens": torch.tensor([7, 5, 6, 91, 91, 2]), "positional_scores": -torch.ones(6)}
    keep_unknown(hypothesis, [4, 5, 90, 6, 91, 2], first_slot=90)
    assert hypothesis["tokens"].tolist() == [7, 5, 90, 6, 91, 2]
    assert hypothesis["positional_scores"].tolist() == [-1, -1, 0, -1, -1, -1]


def test_each_unknown_character_of_a_sentence_has_its_own_slot():
    dictionary = CharacterDictionary("和")  # 和 is 4, so the slots begin at 5.
    source = torch.tensor([dictionary.ids("龘和靐龘"), dictionary.ids("靐和龘 ")])
    filled = dictionary.fill_slots(source, source)
    assert filled.tolist() == [[5, 4, 6, 5, 2], [5, 4, 6, 7, 2]]
    assert dictionary.fill_slots(torch.tensor([dictionary.ids("靐😀")] * 2), source).tolist() == [
        [6, 3, 2],
        [5, 3, 2],
    ]
    assert dictionary.string(dictionary.empty_slots(filled[1], source[1])) == "靐和龘 "


def corrector_task(data, **settings):
    return CopygecCorrectionTask(CorrectionConfig(data=str(data), **SETTINGS, **settings))


def test_noised_correct_text_joins_the_pairs_and_only_it_gets_that_noise(data):
    rates = {"noise_delete": 0, "noise_insert": 1, "noise_replace": 0, "noise_shuffle": 0}
    task = corrector_task(data, denoising=2, max_characters=60, **rates)
    found = pairs(task, iterator(task, 1).next_epoch_itr())
    doubled = [target for source, target in found if source[::2] == target]
    assert len(found) - len(doubled) == 7
    assert len(doubled) == 2 * (12 + 9)  # The clean sentences, and the targets that aren't empty.
    assert doubled.count(CHARACTERS) == 2


@pytest.mark.slow
def test_source_noise_repeats_the_corpuss_own_errors_and_leaves_the_targets(data):
    sentences = [f"{c}，天地，玄黄" for c in CHARACTERS]
    rows = [f"{s.replace('天地', '天天') if i % 2 else s}\t{s}" for i, s in enumerate(sentences)]
    (data / "train.tsv").write_text("\n".join(rows), "utf-8")

    def faulty(scale):
        task = corrector_task(data, source_noise=scale)
        found = pairs(task, iterator(task, 1).next_epoch_itr())
        assert sorted(target for _, target in found) == sorted(sentences)
        return sum("天天" in source for source, _ in found)

    assert faulty(0) == 12 < faulty(1) < 24


def test_masking_hides_a_share_of_the_sources_characters_and_nothing_else(data):
    task = corrector_task(data, source_masking=0.25)
    source = torch.tensor([task.dictionary.ids(CHARACTERS + "犇")] * 200)
    torch.manual_seed(0)
    ready = task.for_training({"net_input": {"src_tokens": source}, "target": source})
    is_hidden = ready["net_input"]["src_tokens"] == task.dictionary.bos()
    assert is_hidden[:, :-2].float().mean() == pytest.approx(0.25, abs=0.02)
    assert not is_hidden[:, -2:].any()
    assert torch.equal(ready["target"][:, :-2], source[:, :-2])
