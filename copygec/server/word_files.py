"""The page's Word files: one in for review, and back out with the accepted edits as tracked changes.

The server keeps nothing between the two, so the page sends the file both times.
"""

import json
import re
from collections.abc import Callable
from threading import Semaphore

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.documents.word import WordDocument
from copygec.errors import InputError
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.flat_text import FlatText
from copygec.server.limits import MOST_CHARACTERS, MOST_FILE_BYTES, check_length, read_body
from copygec.server.refusal import Refusal
from copygec.server.review import review
from copygec.text.edits import Edit, classify

_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_NOT_FOR_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A small file can unpack to hundreds of megabytes, so few are open at once.
_open_files = Semaphore(2)


async def review_word(request: Request, batcher: Batcher) -> Response:
    """The body is the file."""
    data = await read_body(request, MOST_FILE_BYTES)

    def correct(corrector: Corrector, document: WordDocument) -> Response:
        return JSONResponse(review(corrector, document) | {"leftOut": len(document.left_out)})

    return await _with_document(request, batcher, data, correct)


async def track_changes(request: Request, batcher: Batcher) -> Response:
    """The body is a line of JSON that lists the accepted edits, and then the file."""
    line, _, data = (await read_body(request, 2 * MOST_FILE_BYTES)).partition(b"\n")

    def track(_: Corrector, document: WordDocument) -> Response:
        return Response(document.commented(_changes(line, document)), media_type=_DOCX)

    return await _with_document(request, batcher, data, track)


async def _with_document(
    request: Request, batcher: Batcher, data: bytes, work: Callable[[Corrector, WordDocument], Response]
) -> Response:
    def open_and_work(corrector: Corrector) -> Response:
        with _open_files:
            try:
                document = WordDocument(data, "the file")
                check_length(sum(map(len, document.texts)))
                return work(corrector, document)
            except InputError as error:
                raise Refusal(str(error)) from None

    # Its length isn't known yet, so in the queue the largest file counts as the longest text.
    weight = len(data) * MOST_CHARACTERS // MOST_FILE_BYTES
    return await while_connected(request, batcher.run(weight, open_and_work))


def _changes(line: bytes, document: WordDocument) -> list[list[tuple[Edit, str]]]:
    """Each paragraph's edits with their comments, from the page's edits of the whole text."""
    try:
        listed = json.loads(line)
    except (ValueError, RecursionError):
        listed = None
    if not isinstance(listed, list):
        raise Refusal("the first line must be a JSON list of edits")
    flat = FlatText(document)
    changes: list[list[tuple[Edit, str]]] = [[] for _ in document.texts]
    done = 0
    for item in listed:
        edit, comment = _change(item)
        number, in_paragraph = flat.in_line(edit)
        if not (
            done <= edit.start < len(flat.text)
            and in_paragraph.end <= len(document.texts[number - 1])
            and flat.text.startswith(edit.original, edit.start)
            and document.allows(number - 1, in_paragraph)
        ):
            raise Refusal("the edits do not fit this file")
        changes[number - 1].append((in_paragraph, comment))
        done = edit.end
    return changes


def _change(item: object) -> tuple[Edit, str]:
    match item:
        case {"start": int(start), "original": str(old), "replacement": str(new), "comment": str(comment)}:
            if not _NOT_FOR_XML.search(new + comment):
                return Edit(start, start + len(old), old, new, classify(old, new)), comment
    raise Refusal("each edit needs a 'start', and text for 'original', 'replacement' and 'comment'")
