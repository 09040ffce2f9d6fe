"""/v2/check, from the request to the reply."""

import asyncio
import logging
from collections.abc import Coroutine
from http import HTTPStatus
from traceback import extract_tb

from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.requests import ClientDisconnect

from copygec.server.batcher import Batcher
from copygec.server.document import read_document
from copygec.server.form import read_form
from copygec.server.languages import detect, read_language
from copygec.server.refusal import Refusal
from copygec.server.reply import reply
from copygec.server.rules import wanted_types
from copygec.text.edits import Edit

_log = logging.getLogger(__name__)


async def answer(request: Request, batcher: Batcher) -> Response:
    try:
        return JSONResponse(await _check(request, batcher))
    except Refusal as refusal:
        return _error(str(refusal), refusal.status)
    except ClientDisconnect:
        return _error("the request was cut short", HTTPStatus.BAD_REQUEST)
    except Exception as error:
        # An exception's message may quote the user's text, so only its type and place are logged.
        place = extract_tb(error.__traceback__)[-1]
        _log.error(
            "copygec: a check failed with %s at %s:%s", type(error).__name__, place.filename, place.lineno
        )
        return _error("the check failed; the server's log says where", HTTPStatus.INTERNAL_SERVER_ERROR)


async def _check(request: Request, batcher: Batcher) -> dict[str, object]:
    form = await read_form(request)
    document = read_document(form)
    given, detected = read_language(form), detect(document.plain)
    types = wanted_types(form)
    edits: list[Edit] = []
    if types and (given or detected):
        edits = await _while_connected(
            request, batcher.correct(document.plain, given.script if given else "auto")
        )
    return reply(document, [edit for edit in edits if edit.type in types], given, detected)


async def _while_connected(request: Request, work: Coroutine[None, None, list[Edit]]) -> list[Edit]:
    """Editors abandon a check at the next keystroke, and it shouldn't keep its place in the queue."""
    correcting = asyncio.create_task(work)
    leaving = asyncio.ensure_future(request.receive())  # With the body read, the next message is the last.
    try:
        await asyncio.wait([correcting, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not correcting.done():
            raise ClientDisconnect
        return correcting.result()
    finally:
        correcting.cancel()
        leaving.cancel()


def _error(cause: str, status: HTTPStatus) -> Response:
    """In plain text, like LanguageTool's: clients take any JSON for a result."""
    headers = {"Retry-After": "1"} if status == HTTPStatus.SERVICE_UNAVAILABLE else None
    return PlainTextResponse(f"Error: {cause}\n", status, headers)
