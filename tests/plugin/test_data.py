import logging
import os
from collections import Counter

import pytest
import torch
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.grammar.drills import drills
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


QUIET = {"noise_delete": 0, "noise_insert": 0, "noise_replace": 0, "noise_shuffle": 0}


def epoch_of(task, epoch=1):
    return pairs(task, iterator(task, epoch).next_epoch_itr())


def test_a_corpus_with_no_share_gives_no_clean_text_either(data):
    (data / "train.corpus").write_text("near\n" * 2 + "far\n" * 8)
    settings = {"corpus_shares": "far:0", **QUIET}
    denoising = CopygecDenoisingTask(
        DenoisingConfig(data=str(data), with_targets=True, **settings, **SETTINGS)
    )
    for task in corrector_task(data, denoising=1, **settings), denoising:
        assert {target for _, target in epoch_of(task) if len(target) < 5} == {"天地", "地地"}


def test_the_clean_text_can_be_narrowed_to_short_sentences_and_drills(data):
    drill = max(drills(), key=len)
    (data / "clean.txt").write_text(f"天地\n{drill}\n天地玄\n天地玄黄\n天地玄黄宇\n", "utf-8")
    task = CopygecDenoisingTask(DenoisingConfig(data=str(data), clean_lengths="3-4", drills=3, **SETTINGS))
    found = epoch_of(task)
    assert sorted(target for _, target in found) == sorted([drill] * 3 + ["天地玄", "天地玄黄"])
    assert len({source for source, target in found if target == drill}) == 3


@pytest.mark.parametrize("split", ["train", "valid"])
def test_pre_training_says_when_the_clean_text_is_missing(data, split):
    for name in "clean.txt", "valid.txt":
        (data / name).write_text("")
    with pytest.raises(SystemExit, match=r"no clean text is here.*--clean"):
        denoiser(data).load_dataset(split)


def test_some_errors_come_mended_but_never_all_and_never_half_a_move(data):
    (data / "train.tsv").write_text(
        "天天玄黄，宇宙日月洪荒，来来\t天地玄黄，日月宇宙洪荒，寒来\n" * 200, "utf-8"
    )
    versions = [
        f"{first}玄黄，{second}洪荒，{third}"
        for first in ("天天", "天地")
        for second in ("宇宙日月", "日月宇宙")
        for third in ("来来", "寒来")
    ]
    task = corrector_task(data, partly_mended=0.5)
    sources = Counter(source for source, _ in epoch_of(task))
    assert sources.keys() == set(versions[:-1])
    assert sources[versions[0]] == pytest.approx(100, abs=20)
    assert {source for source, _ in epoch_of(corrector_task(data))} == {versions[0]}


@pytest.mark.parametrize(("switch", "output"), [(False, "天犇地"), (True, "天地")])
def test_the_restoring_of_unknown_characters_can_be_turned_off(data, switch, output):
    task = corrector_task(data, no_restore_unknown=switch)

    class Dropping:
        def generate(self, *_, **__):
            return [
                [{"tokens": torch.tensor(task.dictionary.ids("天地")), "positional_scores": -torch.ones(3)}]
            ]

    sample = {"net_input": {"src_tokens": torch.tensor([task.dictionary.ids("天犇地")])}}
    ((best,),) = task.inference_step(Dropping(), [], sample)
    assert task.dictionary.string(best["tokens"]) == output


def test_a_search_takes_the_checkpoints_dictionary_where_there_is_no_file(tmp_path, save_model):
    path = f"{save_model('a.pt', characters='甲乙')}{os.pathsep}b.pt"
    assert corrector_task(tmp_path, path=path).dictionary.characters == ["甲", "乙"]
    with pytest.raises(SystemExit, match=r"dict\.txt: No such file"):
        corrector_task(tmp_path, path=None)


def test_each_epoch_draws_its_own_share_of_a_corpus(data):
    (data / "train.corpus").write_text("far\n" * 10)
    task = corrector_task(data, corpus_shares="far:0.5")
    assert len({frozenset(epoch_of(task, epoch)) for epoch in range(1, 6)}) > 2


def test_noise_never_makes_a_source_too_long(data):
    config = DenoisingConfig(data=str(data), max_characters=24, **QUIET | {"noise_insert": 1}, **SETTINGS)
    assert {len(source) for source, _ in epoch_of(CopygecDenoisingTask(config))} == {24}


def test_validation_has_its_own_pairs_alone(data):
    (data / "valid.tsv").write_text("天天\t天地\n", "utf-8")
    valid = corrector_task(data, correct_share=0.5, denoising=1).read_split("valid")
    assert [record.source for _, record in (valid[i] for i in range(len(valid)))] == ["天天"]
