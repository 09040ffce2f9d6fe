"""The `copygec` command."""

import os
import sys
from collections.abc import Iterator, Sequence
from glob import glob
from importlib import import_module
from itertools import pairwise
from os.path import expanduser, expandvars
from typing import Any

import click

from copygec import __version__
from copygec.cli.exits import clean_ending

# Each is a module of this package with a `command`. Modules import what is slow inside that function.
_COMMANDS = [
    "average",
    "correct",
    "experiment",
    "export",
    "finetune",
    "inspect",
    "judge",
    "lm",
    "m2",
    "noise",
    "parse",
    "rerank",
    "score",
    "serve",
    "train",
    "vote",
]
_SHELL_LEAVES_WILDCARDS = os.name == "nt"
_PATTERN_OPTIONS = ("--allow-origin", "--exclude")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"copygec.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def main(self, args: Sequence[str] | None = None, *rest: Any, **options: Any) -> Any:
        if args is None and _SHELL_LEAVES_WILDCARDS:
            args = list(_expanded(sys.argv[1:]))
        options["windows_expand_args"] = False
        return super().main(args, *rest, **options)

    def invoke(self, ctx: click.Context) -> object:
        with clean_ending():
            return super().invoke(ctx)


def _expanded(arguments: list[str]) -> Iterator[str]:
    """What a Unix shell would do. Click does it too, but also to the options whose values are patterns."""
    for before, argument in pairwise(["", *arguments]):
        if before in _PATTERN_OPTIONS or argument.partition("=")[0] in _PATTERN_OPTIONS:
            yield argument
        else:
            argument = expandvars(expanduser(argument))  # noqa: PTH111
            yield from sorted(glob(argument, recursive=True)) or [argument]  # noqa: PTH207


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="copygec")
def main() -> None:
    """Correct Chinese text, and score corrections."""
