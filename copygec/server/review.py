"""What the page asks for: a text with its edits and hints and their reasons, for the user to decide."""

from collections.abc import Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.documents.correcting import correct_document, script_of
from copygec.documents.document import Document
from copygec.errors import joined
from copygec.grammar.explaining import explain
from copygec.grammar.practice import Answers, clue, point_title, without_advice
from copygec.server.annotation import plain_text
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.flat_text import FlatText
from copygec.server.form import read_form
from copygec.server.languages import SIMPLIFIED, TRADITIONAL
from copygec.server.limits import check_length
from copygec.server.wording import in_each_language
from copygec.text.edits import Edit, Hint
from copygec.text.script import han_only


async def review_text(request: Request, batcher: Batcher, has_hints: bool) -> Response:
    text = (await read_form(request)).get("text", "")
    check_length(len(text))

    def correct(corrector: Corrector) -> Response:
        return JSONResponse(review(corrector, plain_text(text), has_hints))

    return await while_connected(request, batcher.run(len(text), correct))


def review(corrector: Corrector, document: Document, has_hints: bool) -> dict[str, object]:
    """Offsets count code points. The language is null if the text has no Han characters.

    The user has asked for this text to be checked as Chinese, so kana don't count against it.
    """
    flat = FlatText(document)
    is_traditional = script_of(document.texts, "auto") == "traditional"
    corrections = list(correct_document(corrector, document))
    answers = Answers(edit for correction in corrections for edit in correction.edits)
    edits, hints = [], []
    for index, correction in enumerate(corrections):
        for edit in correction.edits:
            if placed := flat.place(index, edit):
                edits.append(
                    _place(placed)
                    | {"replacement": placed.replacement}
                    | _teaching(correction.source, edit, is_traditional, answers)
                )
        for hint in correction.hints if has_hints else ():
            if spot := flat.place_hint(index, hint):
                why = explain(correction.source, hint)
                bare = without_advice(correction.source, hint, why)
                reasons = {"reason": _in_both(why.reason), "bareReason": _in_both(bare.reason)}
                hints.append(_place(spot) | reasons)
    language = TRADITIONAL if is_traditional else SIMPLIFIED
    return {
        "text": flat.text,
        "language": language.code if han_only(flat.text) else None,
        "edits": edits,
        "hints": hints,
        "unread": in_each_language(joined(document.unread)) if document.unread else None,
        "leftOut": len(document.left_out),
    }


def _place(found: Edit | Hint) -> dict[str, object]:
    return {name: getattr(found, name) for name in ("start", "end", "original", "confidence")}


def _teaching(source: str, edit: Edit, is_traditional: bool, answers: Answers) -> dict[str, object]:
    """The title and the reason may name the fix. The clue, which practice shows, never does."""
    explanation = explain(source, edit)
    return {
        "title": _in_both(lambda language: point_title(explanation.point, language, is_traditional)),
        "reason": _in_both(explanation.reason),
        "clue": _in_both(lambda language: vars(clue(source, edit, language, is_traditional, answers))),
    }


def _in_both(say: Callable[[str], object]) -> dict[str, object]:
    return {language: say(language) for language in ("zh", "en")}
