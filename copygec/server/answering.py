"""What the routes that correct have in common: plain errors, a quiet log, and clients that leave."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from http import HTTPStatus
from traceback import extract_tb
from typing import TypeVar

from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.requests import ClientDisconnect

from copygec.server.refusal import Refusal
from copygec.server.wording import in_each_language

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


def as_text(cause: str) -> Response:
    """Like LanguageTool's errors: its clients take any JSON for a result."""
    return PlainTextResponse(f"Error: {cause}\n")


def for_page(cause: str) -> Response:
    return JSONResponse({"cause": in_each_language(cause)})


async def answer(response: Awaitable[Response], word: Callable[[str], Response]) -> Response:
    """The response, or else an error whose cause `word` writes."""
    try:
        return await response
    except Refusal as refusal:
        cause, status = refusal.cause, refusal.status
    except ClientDisconnect:
        cause, status = "the request was cut short", HTTPStatus.BAD_REQUEST
    except Exception as error:
        # An exception's message may quote the user's text, so only its type and place are logged.
        place = extract_tb(error.__traceback__)[-1]
        _log.error(
            "copygec: a check failed with %s at %s:%s", type(error).__name__, place.filename, place.lineno
        )
        cause, status = "the check failed; the server's log says where", HTTPStatus.INTERNAL_SERVER_ERROR
    failure = word(cause)
    failure.status_code = status
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        failure.headers["Retry-After"] = "1"
    return failure


async def while_connected(request: Request, work: Coroutine[None, None, _Result]) -> _Result:
    """Editors abandon a check at the next keystroke, and it shouldn't keep its place in the queue."""
    working = asyncio.create_task(work)
    leaving = asyncio.ensure_future(request.receive())  # With the body read, the next message is the last.
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
