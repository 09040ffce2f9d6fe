"""An experiment's TOML file; docs/experiments.md describes it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.training.flags import filled, split
from copygec.training.recipe import read_recipe

FORMAT = 1
EDIT_METRICS = ("maxmatch", "chars")
_CHOICES = {"metric": (*EDIT_METRICS, "bleu", "exact", "none"), "units": ("", "char", "bpe")}
_FLAGS = ("train", "generate")
_NAME = re.compile(r"\w[\w.+-]*")
# A variant that takes another's model can't change how that was made.
_SEARCH_KEYS = {"model_of", "generate", "test", "dev", "metric", "ignore_unknown", "against", "published"}
_SEARCH_KEYS |= {"alpha_on", "published_alpha", "cged_input", "cged_truth"}


@dataclass(frozen=True)
class Variant:
    name: str
    data: str = ""
    units: str = ""
    vocabulary: int = 8000
    joined: bool = True
    task: str = "translation"
    train: tuple[str, ...] = ()
    seeds: tuple[int, ...] = (1,)
    start_from: str = ""
    model_of: str = ""
    generate: tuple[str, ...] = ()
    test: str = ""
    dev: str = ""
    metric: str = ""
    ignore_unknown: bool = False
    against: str = ""
    published: float = 0.0
    alpha_on: str = ""
    published_alpha: str = ""
    cged_input: str = ""
    cged_truth: str = ""


def read_plan(path: Path, size: str | None, overrides: Mapping[str, str]) -> dict[str, Variant]:
    text = "\n".join(read_lines(path))
    try:
        return _plan(tomllib.loads(text), path, size, overrides)
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(str(error), path) from None


def _plan(
    file: dict[str, Any], path: Path, size: str | None, overrides: Mapping[str, str]
) -> dict[str, Variant]:
    if (version := file.pop("format", FORMAT)) != FORMAT:
        raise InputError(f"format {version} is unknown to this copygec; upgrade it")
    values, sizes, base, tables = (_table(file, key) for key in ("values", "sizes", "base", "variants"))
    if recipe := str(file.pop("recipe", "")):
        beside = path.parent / recipe
        values = {**read_recipe(beside if beside.is_file() else recipe).values, **values}
    if file:
        raise InputError(
            f"{next(iter(file))} belongs under [values], [sizes.NAME], [base] or [variants.NAME]"
        )
    if size and size not in sizes:
        others = "".join(f"; {other.name} has one" for other in _files_with_size(path.parent, size))
        raise InputError(f"has no size {size}, only: {', '.join(sizes) or 'none'}{others}")
    values |= _table(sizes, size or next(iter(sizes), ""))
    if unknown := overrides.keys() - values.keys():
        raise InputError(f"--set names {min(unknown)}, but the values are: {', '.join(values) or 'none'}")
    values |= overrides
    if not tables:
        raise InputError("has no [variants.NAME]")
    shared = _settings(base, values, "base")
    plan: dict[str, Variant] = {}
    for name in list(tables):
        plan[name] = _variant(name, _settings(_table(tables, name), values, f"variants.{name}"), shared, plan)
    return plan


def _files_with_size(folder: Path, size: str) -> list[Path]:
    heading = f"[sizes.{size}]".encode()
    return [path for path in sorted(folder.glob("*.toml")) if path.is_file() and heading in path.read_bytes()]


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table := parent.pop(key, {}), dict):
        raise InputError(f"{key} must be a table")
    return table


def _settings(table: dict[str, Any], values: Mapping[str, Any], where: str) -> dict[str, Any]:
    defaults = {field.name: field.default for field in fields(Variant)[1:]}
    settings = {}
    for key, value in table.items():
        try:
            if key not in defaults:
                raise ValueError(f"unknown; the keys are {', '.join(defaults)}")
            settings[key] = _value(key, value, defaults[key], values)
        except ValueError as error:
            raise InputError(f"[{where}] {key}: {error}") from None
    return settings


def _value(key: str, value: Any, default: Any, values: Mapping[str, Any]) -> Any:
    if key == "seeds":
        if not (isinstance(value, list) and value and all(type(n) is int and n >= 0 for n in value)):
            raise ValueError("expected a list of whole numbers")
        return tuple(dict.fromkeys(value))
    kind = str if key in _FLAGS else type(default)
    if type(value) is not kind and (kind, type(value)) != (float, int):
        expected = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
        raise ValueError(f"expected {expected[kind]}")
    if kind is str:
        value = filled(value, values)
    if key in _CHOICES and value not in _CHOICES[key]:
        raise ValueError(f"expected one of {', '.join(filter(None, _CHOICES[key]))}")
    return split(value) if key in _FLAGS else value


def _variant(name: str, own: dict[str, Any], base: dict[str, Any], earlier: Mapping[str, Variant]) -> Variant:
    def refuse(cause: str) -> InputError:
        return InputError(f"[variants.{name}] {cause}")

    if not _NAME.fullmatch(name):
        raise refuse("needs a name of letters, digits and . + - _, since it names a folder")
    for key in "start_from", "model_of", "against":
        if (named := (base | own).get(key)) and named not in earlier:
            raise refuse(f"{key} names {named}, which must be a variant above it")
    if own.get("model_of"):
        if extra := own.keys() - _SEARCH_KEYS:
            raise refuse(f"takes another's model, so it can't set {min(extra)}")
        original = earlier[own["model_of"]]
        base, own = (
            vars(original) | {"published": 0.0, "published_alpha": "", "against": ""},
            own | {"model_of": original.model_of or original.name},
        )
    flags = {key: base.get(key, ()) + own.get(key, ()) for key in _FLAGS}
    settings: dict[str, Any] = base | own | flags | {"name": name}
    variant = Variant(**settings)
    needed = ("data", "metric") if variant.metric == "none" else ("data", "metric", "test")
    if missing := next((key for key in needed if not getattr(variant, key)), None):
        raise refuse(f"needs {missing}, here or under [base]")
    if variant.dev and variant.metric != "none":
        if variant.units or variant.metric not in EDIT_METRICS:
            raise refuse("has a dev set, so it needs one of our character tasks, and maxmatch or chars")
        if variant.generate:
            raise refuse("has a dev set, so it searches as copygec correct does, and takes no generate")
    if bool(variant.cged_input) != bool(variant.cged_truth):
        raise refuse("needs both cged_input and cged_truth, or neither")
    if variant.against:
        other = earlier[variant.against]
        if (other.test, other.metric) != (variant.test, variant.metric) or variant.metric not in EDIT_METRICS:
            raise refuse(f"needs the test and the metric of {other.name}, which must be maxmatch or chars")
    return variant
