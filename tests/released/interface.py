"""Everything that a program may rely on, as lines of text.

files/interface.txt is what this prints with commit dfc1e00 on PYTHONPATH. files/eaaec11/interface.txt has the
lines that eaaec11 added, less the page's own routes and two names that its manual doesn't give.
"""

import contextlib
import dataclasses
import inspect
import io
import re
import runpy
import sys
from argparse import ArgumentParser
from collections.abc import Iterator

import click


def command_lines(name: str, command: click.Command) -> Iterator[str]:
    yield name
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            for flag in parameter.opts + parameter.secondary_opts:
                yield f"{name} {flag}" + ("" if parameter.is_flag else " VALUE")
                yield from (f"{name} {flag} {choice}" for choice in getattr(parameter.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from command_lines(f"{name} {child}", command.get_command(context, child))


def m2score_lines() -> Iterator[str]:
    shown, arguments, sys.argv = io.StringIO(), sys.argv, ["m2score", "--help"]
    with contextlib.redirect_stdout(shown), contextlib.suppress(SystemExit):
        runpy.run_module("copygec.m2score", run_name="__main__")
    sys.argv = arguments
    return (
        f"python -m copygec.m2score {flag}" for flag in re.findall(r"(?<!\w)--?[a-z][\w-]*", shown.getvalue())
    )


def signature_lines(name: str, function: object) -> Iterator[str]:
    """An argument keeps its name, its place if it has one, and its default if it has one."""
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({parameter.name})"
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{name}({parameter.name}) is at {place}"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name}) is optional"


def python_lines() -> Iterator[str]:
    import copygec
    import copygec.scoring

    for module in copygec, copygec.scoring:
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield from signature_lines(name, value)
            fields = (
                [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
            )
            for member in [*dir(value), *fields] if inspect.isclass(value) else ():
                if not member.startswith("_") and not hasattr(tuple, member):
                    found = getattr(value, member, None)
                    yield from (
                        signature_lines(f"{name}.{member}", found)
                        if callable(found)
                        else [f"{name}.{member}"]
                    )


def plugin_lines() -> Iterator[str]:
    from fairseq.dataclass.utils import gen_parser_from_dataclass
    from fairseq.models import ARCH_MODEL_REGISTRY
    from fairseq.registry import REGISTRIES
    from fairseq.tasks import TASK_REGISTRY

    import copygec.models  # noqa: F401

    registries = {"arch": ARCH_MODEL_REGISTRY, "task": TASK_REGISTRY}
    registries |= {kind: REGISTRIES[kind]["registry"] for kind in ("criterion", "optimizer")}
    stock = ArgumentParser()
    ARCH_MODEL_REGISTRY["transformer"].add_args(stock)
    for kind, registry in registries.items():
        for name, registered in registry.items():
            if registered.__module__.startswith("copygec"):
                parser = ArgumentParser()
                if hasattr(registered, "add_args"):
                    registered.add_args(parser)
                else:
                    gen_parser_from_dataclass(parser, getattr(registered, "__dataclass")())
                own = set(re.findall(r"--[\w-]+", parser.format_usage())) - set(stock._option_string_actions)
                yield from (f"fairseq-train --{kind} {name} {flag}".strip() for flag in ["", *own])


def route_lines() -> Iterator[str]:
    from copygec import Corrector
    from copygec.server.app import create_app

    for route in create_app(Corrector(list, (), 0.5)).routes:
        yield from (f"{method} {route.path}" for method in getattr(route, "methods", ()))


def describe() -> set[str]:
    from copygec.cli.main import main
    from data_prep.__main__ import main as data_prep

    commands = *command_lines("copygec", main), *command_lines("python -m data_prep", data_prep)
    return {*commands, *m2score_lines(), *python_lines(), *plugin_lines(), *route_lines()}


if __name__ == "__main__":
    print(*sorted(describe()), sep="\n")
