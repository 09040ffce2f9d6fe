"""What the page asks for: a text with its edits and their reasons, for the user to decide."""

from collections.abc import Iterator

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.documents.correcting import correct_document
from copygec.documents.document import Document
from copygec.grammar.explaining import explain
from copygec.grammar.table import POINTS
from copygec.server.annotation import plain_text
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.flat_text import FlatText
from copygec.server.form import read_form
from copygec.server.languages import detect
from copygec.server.limits import check_length


async def review_text(request: Request, batcher: Batcher) -> Response:
    text = (await read_form(request)).get("text", "")
    check_length(len(text))

    def correct(corrector: Corrector) -> Response:
        return JSONResponse(review(corrector, plain_text(text)))

    return await while_connected(request, batcher.run(len(text), correct))


def review(corrector: Corrector, document: Document) -> dict[str, object]:
    """Offsets count code points. The language is null, and nothing is checked, if the text isn't Chinese."""
    flat = FlatText(document)
    language = detect(flat.text)
    return {
        "text": flat.text,
        "language": language and language.code,
        "edits": list(_explained_edits(corrector, document, flat)) if language else [],
        "unread": list(document.unread),
    }


def _explained_edits(corrector: Corrector, document: Document, flat: FlatText) -> Iterator[dict[str, object]]:
    for index, correction in enumerate(correct_document(corrector, document)):
        for edit in correction.edits:
            if placed := flat.place(index, edit):
                explanation = explain(correction.source, edit)
                point = POINTS[explanation.point]
                yield vars(placed) | {
                    "title": {"zh": point.zh, "en": point.en},
                    "reason": {"zh": explanation.zh, "en": explanation.en},
                }
