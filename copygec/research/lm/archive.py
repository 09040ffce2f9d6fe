"""Our own model format: the counts, as a NumPy archive that loads without pickle."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from copygec.errors import InputError
from copygec.research.lm.model import SMOOTHINGS, UNITS, Model
from copygec.research.lm.smoothing import Smoothing
from copygec.research.lm.trie import Trie
from copygec.research.lm.vocabulary import MARKERS, Vocabulary

_FORMAT = "copygec-lm"
_VERSION = 1


def write_archive(model: Model, smoothing: Smoothing, file: BinaryIO) -> None:
    header = {
        "format": _FORMAT,
        "version": _VERSION,
        "unit": model.unit,
        "smoothing": smoothing.name,
        "order": model.trie.order,
        "tokens": list(model.vocabulary)[len(MARKERS) :],
    }
    arrays: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for n, (keys, counts) in enumerate(zip(model.trie.keys, smoothing.counts, strict=True), 1):
        arrays[f"keys_{n}"] = keys
        arrays[f"counts_{n}"] = counts[:-1].astype(np.min_scalar_type(counts.max()))
    np.savez(file, **arrays)


def read_archive(path: str | Path) -> Model:
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] == _FORMAT and header["version"] != _VERSION:
                cause = (
                    f"has format version {header['version']}, but this copygec reads {_VERSION}; upgrade it"
                )
                raise InputError(cause, path)
            return _assemble(header, arrays)
    except (InputError, MemoryError):
        raise
    except Exception:  # zipfile, zlib, NumPy and json each have several ways to report damage.
        raise InputError("is damaged, or is not a copygec language model", path) from None


def _assemble(header: dict[str, Any], arrays: Any) -> Model:
    vocabulary = Vocabulary(header["tokens"])
    trie = Trie(len(vocabulary), [])
    counts = []
    for n in range(1, header["order"] + 1):
        keys, level = (arrays[f"{name}_{n}"].astype(np.int64) for name in ("keys", "counts"))
        ascending = (np.diff(keys, prepend=-1, append=trie.size(n - 1) * trie.width) > 0).all()
        if not ascending or keys.shape != level.shape or (level < 0).any():
            raise ValueError(f"the {n}-grams")
        trie.keys.append(keys)
        counts.append(level)
    if header["format"] != _FORMAT or header["unit"] not in UNITS or trie.size(1) != trie.width:
        raise ValueError("the header")
    return Model(header["unit"], vocabulary, trie, SMOOTHINGS[header["smoothing"]](trie, counts))
