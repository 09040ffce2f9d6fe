"""The options that give the user's own rules, shared by the commands that load a corrector."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from copygec.cli.rules_file import read_own_rules
from copygec.errors import InputError


class _FileOrEntries(click.Path):
    """A file, though the settings may hold its entries instead."""

    def __init__(self) -> None:
        super().__init__(exists=True, dir_okay=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if isinstance(value, list | dict) else super().convert(value, param, ctx)


class _Points(click.ParamType):
    name = "POINT,…"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from copygec.grammar.table import select_points

        names = value.replace(",", " ").replace("，", " ").split() if isinstance(value, str) else value
        try:
            select_points(names)
        except InputError as error:
            self.fail(str(error), param, ctx)
        return names


_OPTIONS = [
    click.option("--keep", type=_FileOrEntries(), help="A file of words never to change, one a line."),
    click.option(
        "--glossary", type=_FileOrEntries(), help="A file of “wrong → right” pairs that always apply."
    ),
    click.option(
        "--rules", type=_FileOrEntries(), help="A TOML file of your own patterns, with their fixes."
    ),
    click.option(
        "--only",
        type=_Points(),
        multiple=True,
        help="Make only the edits of these grammar points or groups, such as spelling.",
    ),
    click.option("--ignore", type=_Points(), multiple=True, help="Leave out these points or groups."),
]


def rule_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def kept_words(keep: Path | list[str] | None) -> list[str]:
    from copygec.text.lists import read_keep_list

    return read_keep_list(keep) if isinstance(keep, Path) else [word.strip() for word in keep or ()]


def read_rules(
    glossary: Path | Mapping[str, str] | None,
    rules: Path | list[Any] | None,
    only: tuple[list[str], ...],
    ignore: tuple[list[str], ...],
) -> dict[str, Any]:
    """The arguments of `Corrector.with_rules`."""
    from copygec.text.glossary_file import read_glossary

    return {
        "glossary": read_glossary(glossary) if isinstance(glossary, Path) else glossary,
        "rules": read_own_rules(rules) if isinstance(rules, Path) else rules or (),
        "only": [name for names in only for name in names],
        "ignore": [name for names in ignore for name in names],
    }
