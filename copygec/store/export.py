"""A training checkpoint as a model to hand out: half-precision weights, a threshold, and no paths."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import read_characters
from copygec.store.dictionary import write_dictionary
from copygec.store.loading import open_encoder
from copygec.store.manifest import Encoder, Manifest, Member, Origin, sha256
from copygec.store.shipped import find_model
from copygec.text.files import atomic_path

_PATH_SETTINGS = {
    "data",
    "user_dir",
    "save_dir",
    "restore_file",
    "init_from",
    "embeddings_from",
    "log_file",
    "tensorboard_logdir",
    "distributed_init_method",
}


def export(
    models: str | Path | Sequence[str | Path],
    folder: Path,
    threshold: float,
    bert: str | Path | None = None,
    judge: dict[str, Any] | None = None,
    origin: Origin | None = None,
) -> None:
    """Write model.pt, dict.txt and the manifest. Further members of an ensemble are model2.pt and so on.

    fairseq's own commands load the checkpoints too. `bert` is a folder to read the encoder from.
    """
    names = [models] if isinstance(models, str | Path) else models
    sources = [member for name in names for member in find_model(name).members]
    for member in sources:
        member.verify()
    # All is read first, since the folder may be the one that it comes from.
    states = [_for_use(read_checkpoint(member.path), threshold) for member in sources]
    encoders = [_pin(member, state, bert) for member, state in zip(sources, states, strict=True)]
    folder.mkdir(parents=True, exist_ok=True)
    members = []
    for number, (state, encoder) in enumerate(zip(states, encoders, strict=True), 1):
        path = folder / ("model.pt" if number == 1 else f"model{number}.pt")
        with atomic_path(path) as temporary, temporary.open("wb") as file:
            torch.save(state, file)
        members.append(Member(path, sha256(path), encoder))
    characters = read_characters(states[0]["model"])
    write_dictionary(folder / "dict.txt", dict.fromkeys(characters, 1))
    Manifest(tuple(members), threshold, judge, origin).write(folder)


def _pin(member: Member, state: dict[str, Any], bert: str | Path | None) -> Encoder | None:
    if member.encoder:
        return member.encoder
    files = open_encoder(member, state, bert)
    return Encoder(state["cfg"]["model"].bert, files.revision, files.checksums()) if files else None


def _for_use(state: dict[str, Any], threshold: float) -> dict[str, Any]:
    weights = {name: t.half() if t.is_floating_point() else t for name, t in state["model"].items()}
    # Tied embeddings are saved once. They are found by value, since fairseq saves a GPU's as separate copies.
    if (shared := weights.get("decoder.embed_tokens.weight")) is not None:
        weights |= {name: shared for name, tensor in weights.items() if torch.equal(tensor, shared)}
    return {
        "args": None,
        "cfg": _without_paths(state["cfg"]),
        "model": weights,
        "optimizer_history": state["optimizer_history"][-1:],
        "extra_state": {"train_iterator": {"epoch": 1, "iterations_in_epoch": 0}},
        "copygec": {"threshold": threshold},
    }


def _without_paths(settings: Any) -> Any:
    if isinstance(settings, Namespace):
        return Namespace(**_without_paths(vars(settings)))
    if isinstance(settings, dict):
        return {
            key: "" if key in _PATH_SETTINGS and value else _without_paths(value)
            for key, value in settings.items()
        }
    return settings
