"""A pretrained BERT's settings, vocabulary and weights, from a folder or the Hugging Face hub."""

import hashlib
import json
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor

from copygec.errors import InputError
from copygec.network.dictionary import Dictionary

# Chinese BERTs have no ids for these marks.
_LOOK_ALIKES = dict(zip("“”‘’…—", "\"\"''.-", strict=True))
_MARKS = {"<s>": "[MASK]", "<pad>": "[PAD]", "</s>": "[SEP]"}
_USED = re.compile(
    r"(embeddings|encoder|cls\.predictions\.transform)\..*\.(weight|bias)|cls\.predictions\.bias"
)
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)
_SIZES = "num_hidden_layers", "num_attention_heads", "layer_norm_eps"


class BertFiles:
    def __init__(
        self, name: str, revision: str | None = None, checksums: dict[str, str] | None = None
    ) -> None:
        """`checksums`, if given, are what `checksums()` returned for the BERT that is wanted."""
        self.name, self.revision = name, revision
        self._is_cached = not Path(name).is_dir()
        with self._reading(path := self._find("config.json")):
            self.config = json.loads(path.read_text("utf-8"))
            is_bert = self.config.get("model_type", "bert") == "bert" and all(
                s in self.config for s in _SIZES
            )
        if not is_bert or self.config.get("hidden_act") != "gelu":
            raise InputError("the encoder must have BERT's architecture, with GELU", name)
        self._vocabulary_path = self._find("vocab.txt")
        with self._reading(self._vocabulary_path):
            tokens = self._vocabulary_path.read_text("utf-8").removesuffix("\n").split("\n")
            self.vocabulary = {token: index for index, token in enumerate(tokens)}
            if not {"[UNK]", "[CLS]"} <= self.vocabulary.keys():
                raise ValueError
        self._weights_path = self._find("model.safetensors", "pytorch_model.bin")
        with self._reading(self._weights_path):
            names, self._read = _open_weights(self._weights_path)
        self._names = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in names
        }
        self._verify(checksums)

    def __getitem__(self, key: str) -> Tensor:
        return self.mapped(key).to(torch.float32, copy=True)

    def affine(self, name: str) -> tuple[Tensor, Tensor]:
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def rows(self, key: str, ids: Tensor) -> Tensor:
        return self.mapped(key)[ids].float()

    def ids_for(self, dictionary: Dictionary) -> Tensor:
        """BERT's id for each symbol of `dictionary`."""
        special = _MARKS | _LOOK_ALIKES
        ids = []
        for symbol in dictionary.symbols:
            forms = symbol, special.get(symbol), unicodedata.normalize("NFKC", symbol).lower(), "[UNK]"
            ids.append(next(self.vocabulary[form] for form in forms if form in self.vocabulary))
        return torch.tensor(ids)

    def checksums(self) -> dict[str, str]:
        """CRC-32s of the contents and not of the files, so that a copy in another format passes too."""
        weights = 0
        for key in sorted(filter(_USED.fullmatch, self._names)):
            weights = zlib.crc32(self.mapped(key).float().contiguous().numpy().data, weights)
        vocabulary = zlib.crc32("\n".join(self.vocabulary).encode())
        return {"vocabulary": f"{vocabulary:08x}", "weights": f"{weights:08x}"}

    def _verify(self, wanted: dict[str, str] | None) -> None:
        if wanted:
            found = self.checksums()
            for part, path in ("vocabulary", self._vocabulary_path), ("weights", self._weights_path):
                if found[part] != wanted.get(part):
                    raise self._damaged(path, ", or not of the BERT that this model was trained on")
        elif self._is_cached and (digest := _named_digest(self._weights_path)):
            with self._weights_path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != digest:
                    raise self._damaged(self._weights_path)

    def mapped(self, key: str) -> Tensor:
        """A tensor that may still lie in the file: copy it to keep it."""
        if key not in self._names:
            raise InputError(
                f"the encoder has no {key}; it must be a BERT with its masked-language head", self.name
            )
        with self._reading(self._weights_path):
            return self._read(self._names[key])

    @contextmanager
    def _reading(self, path: Path) -> Iterator[None]:
        try:
            yield
        except PermissionError as error:
            raise InputError(str(error.strerror), path) from None
        except Exception:  # A damaged file can raise nearly anything.
            raise self._damaged(path) from None

    def _damaged(self, path: Path, alternative: str = "") -> InputError:
        remedy = f"; delete {path.resolve()}, and it will be fetched again" if self._is_cached else ""
        return InputError(f"this file is damaged{alternative}{remedy}", path)

    def _find(self, *files: str) -> Path:
        """The first of `files` that the encoder has. One that is on disk costs no request."""
        folder = Path(self.name)
        if not self._is_cached:
            if found := next((folder / file for file in files if (folder / file).is_file()), None):
                return found
            raise InputError(f"the encoder's folder has no {files[0]}", folder)
        if not _HUB_NAME.fullmatch(self.name):
            raise InputError("the encoder's folder doesn't exist; name it with --bert", folder)
        from copygec.network import hub

        try:
            path = next(filter(None, (hub.cached(self.name, file, self.revision) for file in files)), None)
            try:
                path = path or hub.fetch(self.name, files[0], self.revision, is_large=len(files) > 1)
            except hub.NotOnHubError:
                path = hub.fetch(self.name, files[-1], self.revision, is_large=len(files) > 1)
        except hub.HubError as error:
            raise InputError(
                f"the encoder {self.name} is not cached, and could not be fetched ({error}). "
                "Set HF_ENDPOINT to a mirror of the hub, name a local folder that holds it with --bert, "
                "or use --model small, which needs no network"
            ) from None
        self.revision = path.parent.name
        return path


def _named_digest(path: Path) -> str | None:
    """The hub's cache links a large file to its SHA-256. That may link on to another kind of hash."""
    name = path.readlink().name if path.is_symlink() else ""
    return name if len(name) == 64 else None


def _open_weights(path: Path) -> tuple[list[str], Callable[[str], Tensor]]:
    """The names of a file's tensors, and a function that reads one."""
    if path.suffix != ".safetensors":
        saved = torch.load(path, "cpu", weights_only=True)
        return list(saved), saved.__getitem__

    def read(name: str) -> Tensor:
        # Each has its own mapping of the file, so that what has been read doesn't stay in memory.
        with safe_open(path, "pt") as file:
            return file.get_tensor(name)

    with safe_open(path, "pt") as file:
        return list(file.keys()), read
