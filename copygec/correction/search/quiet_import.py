"""Importing fairseq quickly, and without letting it set up the host program's root logger."""

import gc
import logging
import sys
import warnings
from importlib import import_module


def import_plugin(module: str = "copygec.plugin.models.copy_transformer") -> None:
    """By default, only as much of the plugin as beam search needs."""
    root = logging.getLogger()
    placeholder = logging.NullHandler()  # With a handler there, fairseq's calls to basicConfig do nothing.
    root.addHandler(placeholder)
    pauses_collector = gc.isenabled() and "fairseq" not in sys.modules
    if pauses_collector:
        gc.disable()  # The import makes a great many objects and little garbage.
    try:
        with warnings.catch_warnings(action="ignore"):  # Of torch's, on what fairseq still uses.
            import_module(module)
    finally:
        root.removeHandler(placeholder)
        if pauses_collector:
            gc.enable()
