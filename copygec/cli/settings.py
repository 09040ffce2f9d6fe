"""`copygec.toml`, or `[tool.copygec]` in pyproject.toml. Its keys are the defaults of the options."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from copygec.cli.rules_file import check_own_rules
from copygec.cli.toml import parse_toml
from copygec.errors import InputError
from copygec.store.shipped import SHIPPED

_NAMES = (str, list)  # One, or several.
_TYPES: dict[str, tuple[type, ...]] = {
    "beam": (int,),
    "bert": (str,),
    "device": (str,),
    "encoding": (str,),
    "exclude": _NAMES,
    "explain-in": (str,),
    "glossary": (str, dict),
    "hints": (bool,),
    "ignore": _NAMES,
    "keep": _NAMES,
    "model": _NAMES,
    "only": _NAMES,
    "precision": (str,),
    "quick": (bool,),
    "rounds": (int,),
    "rules": (str, list),
    "script": (str,),
    "threshold": (float, int),
    "wrapped": (bool,),
}
_TYPE_NAMES = {
    str: "a string",
    list: "a list of strings",
    dict: "a table",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}
_FILE = "copygec.settings"


def settings_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return click.option(
        "--config",
        metavar="FILE",
        is_eager=True,
        expose_value=False,
        callback=_load,
        help="The settings to use, or “none”.  [default: the nearest copygec.toml or [tool.copygec]]",
    )(command)


def settings_file() -> Path | None:
    """The file whose settings the running command uses."""
    found: Path | None = click.get_current_context().meta.get(_FILE)
    return found


def settings_folder_of(name: str) -> Path:
    """The folder that an option's patterns start from: that of the settings, if they gave them."""
    file = settings_file()
    source = click.get_current_context().get_parameter_source(name)
    return file.parent if file and source == click.core.ParameterSource.DEFAULT_MAP else Path()


def _load(context: click.Context, _option: click.Parameter, given: str | None) -> None:
    if given == "none" or context.resilient_parsing:
        return
    path = Path(given) if given else _nearest(Path.cwd())
    if path is None:
        return
    options = {option.name: option for option in context.command.params}
    context.meta[_FILE], context.default_map = path, {}
    for written, value in _read(path).items():
        key = written.replace("_", "-")
        _check_type(key, value, path)
        # The commands share the file, and each takes the keys that it has options for.
        if option := options.get(key.replace("-", "_")):
            value = _beside(path, key, [value] if option.multiple and isinstance(value, str) else value)
            try:
                option.type_cast_value(context, value)
            except click.BadParameter as error:
                raise InputError(f"{key}: {error.message}", path) from None
            context.default_map[option.name] = value


def _nearest(folder: Path) -> Path | None:
    for parent in folder, *folder.parents:
        own, shared = parent / "copygec.toml", parent / "pyproject.toml"
        if own.is_file():
            return own
        # A fault in a pyproject.toml that never names copygec is not ours to report.
        if shared.is_file() and b"copygec" in shared.read_bytes() and _table(parse_toml(shared)) is not None:
            return shared
    return None


def _table(document: dict[str, Any]) -> dict[str, Any] | None:
    tools = document.get("tool")
    table = tools.get("copygec") if isinstance(tools, dict) else None
    return table if isinstance(table, dict) else None


def _read(path: Path) -> dict[str, Any]:
    document = parse_toml(path)
    if path.name == "pyproject.toml":
        return _table(document) or {}
    return (_table(document) if list(document) == ["tool"] else None) or document


def _check_type(key: str, value: object, path: Path) -> None:
    if key not in _TYPES:
        likely = get_close_matches(key, _TYPES, 1)
        hint = f"did you mean {likely[0]!r}?" if likely else f"the keys are {', '.join(_TYPES)}"
        raise InputError(f"unknown key {key!r}; {hint}", path)
    if key == "rules" and not isinstance(value, str):
        if not isinstance(value, list):
            raise InputError("rules must be a file's name, or tables under the heading [[rules]]", path)
        check_own_rules(value, path)
        return
    if type(value) not in _TYPES[key] or (isinstance(value, list) and {*map(type, value)} - {str}):
        raise InputError(f"{key} must be {' or '.join(_TYPE_NAMES[kind] for kind in _TYPES[key])}", path)
    if isinstance(value, dict):
        from copygec.text.glossary import check_pair

        try:
            for pair in value.items():
                check_pair(*pair)
        except InputError as error:
            raise InputError(str(error), path) from None


def _beside(path: Path, key: str, value: Any) -> Any:
    """A path in the settings starts from their folder, wherever the command is run."""
    if key == "model":
        shipped = {folder.name for folder in SHIPPED.iterdir()}
        return [name if name in shipped else str(path.parent / Path(name).expanduser()) for name in value]
    if key in ("keep", "glossary", "rules", "bert") and isinstance(value, str):
        return str(path.parent / Path(value).expanduser())
    return value
