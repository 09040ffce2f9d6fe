"""From a corpus to `copygec parse`."""

import pytest

from copygec.cli.main import main

FORMS = {
    "which river are in s0": "lambda $0 ( and ( river $0 ) ( loc $0 s0 ) )",
    "citi over num0": "lambda $0 ( > ( size $0 ) num0 )",
}


@pytest.fixture(scope="module")
def folder(run, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parser")
    lines = [f"{question}\t{form}\n" for question, form in FORMS.items()] * 10
    (folder / "train.txt").write_text("".join(["rare citi over num0\tx\n", *lines]), "utf-8")
    flags = "--task copygec_parsing --arch seq2tree --hidden-size 32 --dropout 0 --optimizer copygec_rmsprop"
    flags += (
        " --lr 0.01 --batch-size 5 --max-epoch 20 --save-interval 20 --validate-interval 20 --num-workers 0"
    )
    done = run("fairseq-train", ".", "--user-dir", root / "copygec", *flags.split(), cwd=folder)
    assert "exact 100" in done.stdout + done.stderr
    (folder / "train.txt").unlink()
    return folder


@pytest.mark.slow
def test_a_typed_question_is_parsed_from_the_checkpoint_alone(run, folder):
    (folder / "lexicon.txt").write_text("New York\ts\tnew_york:s\n", "utf-8")
    (folder / "misspellings.txt").write_text("citys\tcities\n", "utf-8")
    flags = "--lexicon", "lexicon.txt", "--misspellings", "misspellings.txt"
    questions = "Which rivers are in New York?\n\nCitys over 50,000\n"
    assert run(
        "copygec", "parse", "checkpoints", *flags, stdin=questions, cwd=folder
    ).stdout.splitlines() == [
        "lambda $0 ( and ( river $0 ) ( loc $0 new_york:s ) )",
        "",
        "lambda $0 ( > ( size $0 ) 50000 )",
    ]


@pytest.mark.slow
def test_a_checkpoint_without_the_word_dropout_setting_opens(run, folder, tmp_path):
    import torch

    state = torch.load(folder / "checkpoints/checkpoint_last.pt", weights_only=False)
    del state["cfg"]["model"].word_dropout
    torch.save(state, tmp_path / "old.pt")
    done = run("copygec", "parse", tmp_path / "old.pt", "cities over 5")
    assert done.stdout == "lambda $0 ( > ( size $0 ) 5 )\n"


@pytest.mark.slow
def test_words_seen_once_are_unknown(folder):
    from copygec.training.resuming import peek

    words, _ = peek(folder / "checkpoints/checkpoint_last.pt")["task_state"]["vocabulary"]
    assert words == ["are", "citi", "in", "num0", "over", "river", "s0", "which"]


def test_a_corrector_is_no_parser():
    from click.testing import CliRunner

    result = CliRunner().invoke(main, ["parse", "small", "where is c0"])
    assert result.exit_code == 2 and "not a parser" in result.stderr
