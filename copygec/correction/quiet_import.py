"""Importing fairseq without letting it set up the root logger, which belongs to the host program."""

import logging


def import_plugin() -> None:
    root = logging.getLogger()
    placeholder = logging.NullHandler()  # With a handler there, fairseq's calls to basicConfig do nothing.
    root.addHandler(placeholder)
    try:
        import copygec.models  # noqa: F401
    finally:
        root.removeHandler(placeholder)
