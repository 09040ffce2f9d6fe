"""model.json, which says what a model's folder holds. Nothing here imports torch."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.text.files import atomic_path

FORMAT = 2  # Format 1 is the same, without a judge or an origin.
MANIFEST = "model.json"


@dataclass(frozen=True)
class Encoder:
    """The BERT that a checkpoint was trained on. One from a folder has no `revision`."""

    name: str
    revision: str | None
    checksums: dict[str, str]


@dataclass(frozen=True)
class Member:
    """One checkpoint. A bare one is known by its path alone."""

    path: Path
    sha256: str | None = None
    encoder: Encoder | None = None

    def verify(self) -> None:
        if self.sha256 and sha256(self.path) != self.sha256:
            raise InputError(
                f"this file is damaged, or not the one that {MANIFEST} lists; install or export it again",
                self.path,
            )


@dataclass(frozen=True)
class Origin:
    """The recipe that trained a model, and the digest of its prepared data."""

    recipe: str
    data: str


@dataclass(frozen=True)
class Manifest:
    members: tuple[Member, ...]
    threshold: float | None = None  # None leaves it to the checkpoint.
    judge: dict[str, Any] | None = None  # correction/decision/judge.py reads it.
    origin: Origin | None = None
    path: Path | None = field(default=None, compare=False)  # Where it was read from.

    def write(self, folder: Path) -> None:
        members = [
            {"file": m.path.name, "sha256": m.sha256, "encoder": m.encoder and asdict(m.encoder)}
            for m in self.members
        ]
        record: dict[str, Any] = {"format": FORMAT, "threshold": self.threshold, "members": members}
        record |= {"origin": self.origin and asdict(self.origin), "judge": self.judge}
        with atomic_path(folder / MANIFEST) as path:
            path.write_text(json.dumps(record, ensure_ascii=False, indent=2) + "\n", "utf-8")


def read_manifest(path: Path) -> Manifest:
    try:
        record = json.loads(path.read_bytes())
        if (version := record["format"]) in (1, FORMAT):
            members = tuple(_member(path.parent, **entry) for entry in record["members"])
            if not members or not 0 <= record["threshold"] <= 1:
                raise ValueError
            origin = Origin(**record["origin"]) if record.get("origin") else None
            return Manifest(members, record["threshold"], record.get("judge"), origin, path)
    except OSError as error:
        raise InputError(str(error.strerror), path) from None
    except (ValueError, KeyError, TypeError):
        raise InputError("not a manifest that copygec export wrote, or it is damaged", path) from None
    raise InputError(f"model format {version} is unknown to this copygec; upgrade it", path)


def _member(folder: Path, file: str, sha256: str, encoder: dict | None) -> Member:
    if encoder is None:
        return Member(folder / file, sha256)
    revision = encoder["revision"] and str(encoder["revision"])
    return Member(folder / file, sha256, Encoder(str(encoder["name"]), revision, dict(encoder["checksums"])))


def sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(str(error.strerror), path) from None
