"""Runs that began under an earlier recipe, which only their checkpoints record."""

from collections.abc import Sequence
from pathlib import Path

from copygec.training.flags import deciding, settings
from copygec.training.resuming import newest_checkpoint, saved_settings

# A checkpoint holds the state of each of these, and fairseq fails or goes astray if one changes.
_STATEFUL = {"optimizer", "lr_scheduler", "criterion", "best_checkpoint_metric"}
_WITH_THEM = ["adam_betas", "weight_decay", "end_learning_rate", "maximize_best_checkpoint_metric"]


def as_begun(flags: Sequence[str], overrides: Sequence[str], folder: Path) -> list[str] | None:
    """If the folder's run can't go on under `flags`, the same flags with the values that it began with."""
    checkpoint, wanted, fixed = newest_checkpoint(folder), settings(flags), settings(overrides)
    if not checkpoint or "reset_optimizer" in fixed:
        return None
    saved = saved_settings(checkpoint)
    if all(saved.get(name) in (None, wanted[name]) for name in _STATEFUL & wanted.keys() - fixed.keys()):
        return None
    begun = []
    for name in dict.fromkeys([*wanted, *_WITH_THEM]):
        flag, value = f"--{name.replace('_', '-')}", saved.get(name)
        if value is not None and value is not False:
            begun.append(flag if value is True else f"{flag}={_as_text(value)}")
    return begun


def began_with(flags: Sequence[str], data: Path, folder: Path) -> bool:
    """Whether a run that left no digest has these settings, and began after its data was prepared."""
    checkpoint = newest_checkpoint(folder)
    if not checkpoint or checkpoint.stat().st_mtime < (data / "dict.txt").stat().st_mtime:
        return False
    saved = saved_settings(checkpoint)
    return all(_is_same(saved[name], text) for name, text in deciding(flags).items() if name in saved)


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _is_same(value: object, text: str) -> bool:
    if isinstance(value, bool):
        return value
    try:
        return float(_as_text(value)) == float(text)
    except ValueError:
        return _as_text(value) == text
