"""Finding a model's checkpoint by name or path. Nothing here imports torch."""

from pathlib import Path

from copygec.errors import InputError

DEFAULT_MODEL = "base"
# Named alone, `base` is an ensemble of both shipped checkpoints, which make different mistakes.
BASE_MEMBERS = ("base", "small")
BASE_THRESHOLD = 0.3  # From benchmarks/dev_thresholds.py; choose it again when either checkpoint changes.

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel holds the models inside the package; a checkout holds them beside it.
SHIPPED = _PACKAGE / "checkpoints" if (_PACKAGE / "checkpoints").is_dir() else _PACKAGE.parent / "checkpoints"


def find_checkpoint(name_or_path: str | Path) -> Path:
    """A shipped model's name, a checkpoint, or the folder of an exported model or a training run."""
    names = sorted(path.parent.name for path in SHIPPED.glob("*/model.pt"))
    path = SHIPPED / name_or_path if name_or_path in names else Path(name_or_path)
    for candidate in path, path / "model.pt", path / "checkpoint_best.pt", path / "checkpoint_last.pt":
        if candidate.is_file():
            return candidate
    raise InputError(
        f"no such model; give a checkpoint, its folder, or one of: {', '.join(names)}", name_or_path
    )
