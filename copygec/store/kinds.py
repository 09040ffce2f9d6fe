"""Refusing the checkpoints that fairseq can run and the corrector can't."""

from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.network.checkpoint_format import read_characters
from copygec.store.dictionary import is_padding
from copygec.text.script import han_only

_ARCHITECTURES = {f"copy_transformer{size}" for size in ("", "_small", "_tiny", "_bert")}


def check_kind(state: dict[str, Any], path: Path) -> None:
    """The corrector builds our own network, and feeds it characters."""
    settings = state["cfg"].get("model")
    arch = getattr(settings, "arch", None)
    # Another plugin may name its own sizes of our model, and that model says whose code built it.
    is_ours = getattr(settings, "built_by", "copygec" if arch in _ARCHITECTURES else "") == "copygec"
    if arch and not is_ours:
        cause = f"its --arch {arch} is not copygec's copy Transformer"
        raise InputError(f"{cause}; run it with fairseq-generate, and its own --user-dir", path)
    try:
        symbols = [symbol for symbol in read_characters(state["model"]) if not is_padding(symbol)]
    except InputError as error:
        raise InputError(str(error), path) from None
    if "labeller.weight" not in state["model"]:
        raise InputError("a pre-trained decoder can't correct; fine-tune from it first", path)
    # Text that is split into characters often keeps a few numbers and Latin words whole.
    words = [symbol for symbol in symbols if len(symbol) > 1]
    if example := next(filter(han_only, words), words[0] if 2 * len(words) > len(symbols) else None):
        cause = f"it reads words or subwords, such as {example}, and copygec reads characters"
        raise InputError(f"{cause}; run it with fairseq-generate", path)
