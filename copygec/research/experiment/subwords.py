"""Tab-separated pairs as data for the stock translation task, cut up by sentencepiece."""

from pathlib import Path

from copygec.research.experiment.plan import Variant
from copygec.text.table import read_pairs
from copygec.training.commands import RunFailed, fairseq

PIECES = "pieces.model"


def binarise(variant: Variant, folder: Path) -> None:
    """From the train.tsv and valid.tsv of the variant's data."""
    import sentencepiece

    folder.mkdir(parents=True, exist_ok=True)
    pairs = {
        split: [(r.source, r.references[0]) for r in read_pairs(Path(variant.data, f"{split}.tsv"))]
        for split in ("train", "valid")
    }
    try:
        with (folder / PIECES).open("wb") as model:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=(side for pair in pairs["train"] for side in pair),
                model_writer=model,
                model_type=variant.units,
                vocab_size=variant.vocabulary,
                hard_vocab_limit=False,
                normalization_rule_name="identity",  # The default would make Chinese punctuation ASCII.
                add_dummy_prefix=False,
                minloglevel=2,
            )
    except RuntimeError as error:
        raise RunFailed(f"sentencepiece: {str(error).rpartition('] ')[2] or error}") from None
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / PIECES))
    for split, rows in pairs.items():
        for side, suffix in enumerate(("source", "target")):
            lines = (" ".join(pieces.encode(row[side], out_type=str)) + "\n" for row in rows)
            (folder / f"{split}.{suffix}").write_text("".join(lines), "utf-8")
    for stale in folder.glob("dict.*.txt"):  # fairseq won't overwrite those of a try that was killed.
        stale.unlink()
    flags = ["-s", "source", "-t", "target", "--destdir", folder, *["--joined-dictionary"] * variant.joined]
    flags += ["--trainpref", folder / "train", "--validpref", folder / "valid"]
    flags += ["--nwordssrc", variant.vocabulary, "--nwordstgt", variant.vocabulary]
    fairseq("preprocess", flags, folder / "log")
