"""The page's Word files: one in for review, and one out with the review's marks.

The server keeps nothing between the two, so the page sends the file both times.
"""

from collections.abc import Callable
from threading import Semaphore

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from copygec.correction.corrector import Corrector
from copygec.documents.word import WordDocument, new_document
from copygec.errors import InputError
from copygec.server.answering import while_connected
from copygec.server.batcher import Batcher
from copygec.server.limits import MOST_CHARACTERS, MOST_FILE_BYTES, check_length, read_body
from copygec.server.refusal import Refusal
from copygec.server.review import review
from copygec.server.word_marks import read_download, word_marks

_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# A small file can unpack to hundreds of megabytes, so few are open at once.
_open_files = Semaphore(2)


async def review_word(request: Request, batcher: Batcher, has_hints: bool) -> Response:
    """The body is the file."""
    data = await read_body(request, MOST_FILE_BYTES)

    def correct(corrector: Corrector) -> Response:
        return JSONResponse(review(corrector, _open(data), has_hints))

    return await _in_turn(request, batcher, len(data), correct)


async def download(request: Request, batcher: Batcher) -> Response:
    """The body is a line of JSON with the text and its marks, and then the file, unless the text was typed.

    The header `Untracked` counts the changes that became comments.
    """
    line, _, data = (await read_body(request, 2 * MOST_FILE_BYTES)).partition(b"\n")

    def mark(_: Corrector) -> Response:
        sent = read_download(line)
        if data:
            document = _open(data)
        else:
            check_length(len(sent.text))
            document = new_document(sent.text.split("\n"), "the text")
        marks, untracked = word_marks(sent, document)
        return Response(document.marked(marks), media_type=_DOCX, headers={"Untracked": str(untracked)})

    return await _in_turn(request, batcher, len(data), mark)


def _open(data: bytes) -> WordDocument:
    document = WordDocument(data, "the file")
    check_length(sum(map(len, document.texts)))
    return document


async def _in_turn(
    request: Request, batcher: Batcher, size: int, work: Callable[[Corrector], Response]
) -> Response:
    def wait_and_work(corrector: Corrector) -> Response:
        with _open_files:
            try:
                return work(corrector)
            except InputError as error:
                raise Refusal(error.cause) from None

    # Its length isn't known yet, so in the queue the largest file counts as the longest text.
    weight = size * MOST_CHARACTERS // MOST_FILE_BYTES
    return await while_connected(request, batcher.run(weight, wait_and_work))
