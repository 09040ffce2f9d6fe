"""Chinese grammatical error correction with a copy-augmented Transformer."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from copygec.correction.corrector import Corrector
    from copygec.correction.record import Correction
    from copygec.grammar.explaining import explain
    from copygec.text.edits import Edit, Hint

__all__ = ["Correction", "Corrector", "Edit", "Hint", "explain"]
__version__ = "0.2.0"

# Loaded on first use, so that the scorer starts quickly.
_HOMES = {
    "Correction": "correction.record",
    "Corrector": "correction.corrector",
    "Edit": "text.edits",
    "Hint": "text.edits",
    "explain": "grammar.explaining",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'copygec' has no attribute {name!r}")
    return getattr(import_module(f"copygec.{_HOMES[name]}"), name)


# fairseq skips a --user-dir that is already imported, so a program that has fairseq gets the plugin now.
if "fairseq" in sys.modules:
    import_module("copygec.models")
