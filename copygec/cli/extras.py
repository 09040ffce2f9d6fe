"""A clear message for a command whose optional packages aren't installed."""

from importlib.util import find_spec

from copygec.errors import InputError


def need_research_extra(*modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise InputError(
            f"this needs {' and '.join(missing)}; install them with: pip install 'copygec[research]'"
        )
