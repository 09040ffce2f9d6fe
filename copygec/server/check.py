"""/v2/check, from the request to the reply."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.documents.correcting import correct_document
from copygec.server.annotation import read_pieces, to_document
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.form import read_form
from copygec.server.languages import detect, read_language
from copygec.server.reply import matches, reply
from copygec.server.rules import wanted_types, wants_hints


async def check(request: Request, batcher: Batcher, has_hints: bool) -> Response:
    form = await read_form(request)
    pieces = read_pieces(form)
    shown = "".join(piece.shown for piece in pieces)
    given, detected = read_language(form), detect(shown)
    types, has_hints = wanted_types(form), has_hints and wants_hints(form)
    if not ((types or has_hints) and (given or detected)):
        return JSONResponse(reply([], given, detected))

    def correct(corrector: Corrector) -> Response:
        document = to_document(pieces)
        wanted = [
            ([edit for edit in found.edits if edit.type in types], found.hints if has_hints else ())
            for found in correct_document(corrector, document, given.script if given else "auto")
        ]
        return JSONResponse(reply(list(matches(document, wanted)), given, detected))

    return await while_connected(request, batcher.run(len(shown), correct))
