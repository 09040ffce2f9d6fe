"""What every checkpoint of ours records beside its weights: its format and its dictionary."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from copygec.errors import InputError
from copygec.network.dictionary import MARKS, Dictionary, embedded_size

FORMAT = 1


class Stamp(nn.Module):
    """Kept as the model's `stamp`, in buffers, so that it is saved under any task."""

    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__()
        self.symbols = dictionary.symbols[: embedded_size(dictionary)]
        self.register_buffer("format", torch.tensor([FORMAT]))
        self.register_buffer(
            "dictionary", torch.tensor(list("\n".join(self.symbols).encode()), dtype=torch.int32)
        )

    def upgrade_state_dict_named(self, state_dict: Mapping[str, Tensor], name: str) -> None:
        """fairseq calls this before it loads any weights."""
        saved = read_symbols(state_dict)
        if saved != self.symbols:
            raise InputError(
                f"the checkpoint was trained with another dictionary ({len(saved)} symbols) than this data's "
                f"({len(self.symbols)}); prepare the data with --dictionary and the checkpoint's dict.txt"
            )


def read_symbols(weights: Mapping[str, Tensor]) -> list[str]:
    if "stamp.format" not in weights:
        raise InputError("not a checkpoint of a copygec model")
    if (version := int(weights["stamp.format"])) != FORMAT:
        raise InputError(f"checkpoint format {version} is unknown to this copygec; upgrade it")
    return bytes(weights["stamp.dictionary"].int().tolist()).decode().split("\n")


def read_characters(weights: Mapping[str, Tensor]) -> list[str]:
    return read_symbols(weights)[len(MARKS) :]
