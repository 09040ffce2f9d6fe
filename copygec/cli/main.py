"""The `copygec` command."""

from importlib import import_module

import click

from copygec import __version__
from copygec.errors import InputError

# Each is a module of this package with a `command`. Modules import what is slow inside that function.
_COMMANDS = [
    "average",
    "correct",
    "experiment",
    "export",
    "inspect",
    "lm",
    "m2",
    "noise",
    "parse",
    "rerank",
    "score",
    "serve",
    "vote",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"copygec.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"copygec: {error}", err=True)
            ctx.exit(2)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            click.echo(f"copygec: {InputError(error.strerror or str(error), error.filename)}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="copygec")
def main() -> None:
    """Correct Chinese text, and score corrections."""
