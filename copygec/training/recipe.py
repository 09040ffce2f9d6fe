"""A recipe's TOML file; docs/training.md describes it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from copygec.errors import InputError
from copygec.text.files import read_text
from copygec.training.flags import filled, split

FORMAT = 1
SHIPPED = Path(__file__).with_name("recipes")
Task = Literal["copygec_correction", "copygec_denoising", "copygec_lm"]

_NAME = re.compile(r"\w[\w+-]*")
_RESERVED = ("data", "exported", "inputs", "lock", "model", "replaced")


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _StageTable(_Table):
    task: Task = "copygec_correction"
    train: str = ""
    start_from: str | None = None
    average: list[str] = Field(default=[], min_length=2)


class _ExportTable(_Table):
    most_changed: float = Field(default=0.1, ge=0, le=1)


class _File(_Table):
    format: int
    train: str = ""
    values: dict[str, str | int | float] = {}
    tasks: dict[Task, str] = {}
    stages: dict[str, _StageTable] = Field(min_length=1)
    export: _ExportTable = _ExportTable()


@dataclass(frozen=True)
class Stage:
    """It trains with `flags`, from the stage in `after` if there is one. With no flags, it is their mean."""

    name: str
    flags: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    path: Path
    values: Mapping[str, object]
    tasks: Mapping[str, tuple[str, ...]]
    """For each task, the flags that all its stages share."""
    stages: tuple[Stage, ...]
    most_changed: float

    @property
    def name(self) -> str:
        return self.path.stem


def read_recipe(name_or_path: str | Path) -> Recipe:
    """A shipped recipe's name, or a file."""
    names = sorted(path.stem for path in SHIPPED.glob("*.toml"))
    path = SHIPPED / f"{name_or_path}.toml" if name_or_path in names else Path(name_or_path)
    if not path.is_file():
        raise InputError(f"no such recipe; give a TOML file, or one of: {', '.join(names)}", name_or_path)
    text = read_text(path).text
    try:
        tables = tomllib.loads(text)
        if isinstance(version := tables.get("format"), int) and version != FORMAT:
            raise ValueError(f"format {version} is unknown to this copygec; upgrade it")
        return _recipe(path, _File.model_validate(tables))
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(str(part) for part in fault["loc"][:3] if part != "[key]")
        cause = {"extra_forbidden": "no such key", "missing": "missing"}.get(fault["type"], fault["msg"])
        raise InputError(f"{key}: {cause}", path) from None
    except ValueError as error:
        raise InputError(str(error), path) from None


def _recipe(path: Path, file: _File) -> Recipe:
    def flags(key: str, text: str) -> tuple[str, ...]:
        try:
            return split(filled(text, file.values))
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None

    tasks = {
        task: ("--task", task, *flags("train", file.train), *flags(f"tasks.{task}", file.tasks.get(task, "")))
        for task in get_args(Task)
    }
    stages: list[Stage] = []
    for name, table in file.stages.items():
        own = () if table.average else tasks[table.task] + flags(f"stages.{name}.train", table.train)
        stages.append(Stage(name, own, _after(name, table, [stage.name for stage in stages])))
    return Recipe(path, file.values, tasks, tuple(stages), file.export.most_changed)


def _after(name: str, table: _StageTable, earlier: list[str]) -> tuple[str, ...]:
    if not _NAME.fullmatch(name) or name.lower() in (*_RESERVED, *map(str.lower, earlier)):
        cause = f"it names a folder, so use letters, digits and + - _, and none of: {', '.join(_RESERVED)}"
        raise ValueError(f"stages.{name}: {cause}")
    if table.average and (others := table.model_fields_set - {"average"}):
        raise ValueError(f"stages.{name}.{min(others)}: a stage that averages has no other key")
    if table.average:
        key, after = "average", table.average
    else:
        named = table.start_from
        key, after = "start_from", earlier[-1:] if named is None else [named] if named else []

    if unknown := [other for other in after if other not in earlier]:
        raise ValueError(f"stages.{name}.{key}: {unknown[0]} must be a stage above it")
    return tuple(after)
