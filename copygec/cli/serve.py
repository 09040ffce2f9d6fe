"""`copygec serve`."""

import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import click

from copygec.cli.model_options import load_corrector, model_options
from copygec.errors import InputError

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/*\s]+")


def _origins(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    # Browsers send an origin in lower case and without a slash; any other form would never match.
    origins = [origin.lower().removesuffix("/") for origin in given]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise click.BadParameter("give a scheme and a host, such as https://example.org, or '*'")
    return origins


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8081, show_default=True, help="0 picks a free one."
)
@click.option(
    "--allow-origin",
    "origins",
    metavar="ORIGIN",
    multiple=True,
    callback=_origins,
    help="Let browser scripts from this origin call the server, or from any with '*'. Repeatable.",
)
@click.option(
    "--hints/--no-hints", default=True, show_default=True, help="Mark places that seem wrong, with no fix."
)
@model_options
def command(host: str, port: int, origins: list[str], hints: bool, **options: Any) -> None:
    """Serve a web page and LanguageTool's HTTP protocol."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise InputError("the server needs FastAPI and uvicorn: pip install 'copygec[server]'")
    from copygec.server.app import create_app, warm_up
    from copygec.server.listening import create_server, listen, url_of

    with listen(host, port) as listener:
        server = create_server(create_app(load_corrector(**options), origins, hints))
        warm_up()
        url = url_of(listener)
        with suppress(KeyboardInterrupt):
            click.echo(f"The page is at {url}/ and the LanguageTool API at {url}/v2. Ctrl+C stops.", err=True)
            server.run([listener])
