"""Importing fairseq quickly, and without letting it set up the host program's root logger."""

import gc
import logging
import sys
import warnings


def import_plugin() -> None:
    root = logging.getLogger()
    placeholder = logging.NullHandler()  # With a handler there, fairseq's calls to basicConfig do nothing.
    root.addHandler(placeholder)
    pauses_collector = gc.isenabled() and "fairseq" not in sys.modules
    if pauses_collector:
        gc.disable()  # The import makes a great many objects and little garbage.
    try:
        with warnings.catch_warnings(action="ignore"):  # Of torch's, on what fairseq still uses.
            import copygec.models  # noqa: F401
    finally:
        root.removeHandler(placeholder)
        if pauses_collector:
            gc.enable()
