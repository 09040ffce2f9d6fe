"""/v2/check, from the request to the reply."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.document import read_document
from copygec.server.form import read_form
from copygec.server.languages import detect, read_language
from copygec.server.reply import reply
from copygec.server.rules import wanted_types


async def check(request: Request, batcher: Batcher) -> Response:
    form = await read_form(request)
    document = read_document(form)
    given, detected = read_language(form), detect(document.plain)
    types = wanted_types(form)
    if not (types and (given or detected)):
        return JSONResponse(reply(document, [], given, detected))

    def correct(corrector: Corrector) -> Response:
        edits = corrector.correct(document.plain, script=given.script if given else "auto").edits
        return JSONResponse(reply(document, [edit for edit in edits if edit.type in types], given, detected))

    return await while_connected(request, batcher.run(len(document.plain), correct))
