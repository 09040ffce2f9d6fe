"""The socket, and uvicorn's settings."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from copygec.errors import InputError
from copygec.server.limits import MOST_BYTES


def listen(host: str, port: int) -> socket.socket:
    """Apart from serving, so that a port in use is reported before the wait for a model."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"--host {host!r} is not a known name or address") from None
    # Of a name's addresses, IPv4's is the one that every client tries.
    family, kind, protocol, _, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
    try:
        bound = socket.create_server(address[:2], family=family)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; try another --port or --host"
        ) from None
    # asyncio turns off Nagle's algorithm only if the socket names its protocol. With it, replies lag 40 ms.
    return socket.socket(family, kind, protocol, bound.detach())


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"


def create_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # A GET has the user's text in its address.
        log_level="critical",
        http="h11",
        h11_max_incomplete_event_size=MOST_BYTES,  # So that a GET may be as long as a POST.
        ws="none",
        lifespan="off",
    )
    return uvicorn.Server(config)
