"""What the page asks for: a text with its edits and their reasons, which it shows for the user to decide."""

from collections.abc import Sequence

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.grammar.explaining import explain
from copygec.grammar.table import POINTS
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.form import read_form
from copygec.server.languages import detect
from copygec.server.limits import check_length
from copygec.text.edits import Edit


async def review_text(request: Request, batcher: Batcher) -> Response:
    text = (await read_form(request)).get("text", "")
    check_length(len(text))

    def correct(corrector: Corrector) -> Response:
        return JSONResponse(to_review(text, corrector.correct(text).edits if detect(text) else ()))

    return await while_connected(request, batcher.run(len(text), correct))


def to_review(text: str, edits: Sequence[Edit]) -> dict[str, object]:
    """Offsets count code points. The language is null if the text isn't Chinese."""
    language = detect(text)
    return {
        "text": text,
        "language": language and language.code,
        "edits": [_explained(text, edit) for edit in edits],
    }


def _explained(text: str, edit: Edit) -> dict[str, object]:
    explanation = explain(text, edit)
    point = POINTS[explanation.point]
    return vars(edit) | {
        "title": {"zh": point.zh, "en": point.en},
        "reason": {"zh": explanation.zh, "en": explanation.en},
    }
