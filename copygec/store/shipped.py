"""Finding a model by name or path. Nothing here imports torch."""

from pathlib import Path

from copygec.errors import InputError
from copygec.store.manifest import MANIFEST, Manifest, Member, read_manifest

DEFAULT_MODEL = "base"

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel holds the models inside the package; a checkout holds them beside it.
SHIPPED = _PACKAGE / "checkpoints" if (_PACKAGE / "checkpoints").is_dir() else _PACKAGE.parent / "checkpoints"


def find_model(name_or_path: str | Path) -> Manifest:
    """A shipped model's name, a checkpoint, or the folder of an exported model or a training run."""
    names = sorted(path.parent.name for path in SHIPPED.glob("*/model.pt"))
    path = SHIPPED / name_or_path if name_or_path in names else Path(name_or_path)
    for candidate in (
        path,
        *(path / n for n in (MANIFEST, "model.pt", "checkpoint_best.pt", "checkpoint_last.pt")),
    ):
        if candidate.is_file():
            return read_manifest(candidate) if candidate.name == MANIFEST else Manifest((Member(candidate),))
    raise InputError(
        f"no such model; give a checkpoint, its folder, or one of: {', '.join(names)}", name_or_path
    )


def find_checkpoint(name_or_path: str | Path) -> Path:
    """As `find_model`, for work that takes one checkpoint."""
    members = find_model(name_or_path).members
    if len(members) > 1:
        paths = ", ".join(str(member.path) for member in members)
        raise InputError(f"this model is an ensemble; name one of its checkpoints: {paths}", name_or_path)
    members[0].verify()
    return members[0].path
