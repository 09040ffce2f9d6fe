"""How much one request may hold."""

from http import HTTPStatus

from fastapi import Request

from copygec.server.refusal import Refusal

MOST_CHARACTERS = 100_000
# The longest text fits however it is escaped: a rare character in JSON in a form takes 16 bytes.
MOST_BYTES = 2_000_000
MOST_FILE_BYTES = 10_000_000


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(
            f"the text has {characters:,} characters, over the limit of {MOST_CHARACTERS:,}",
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        )


async def read_body(request: Request, limit: int) -> bytes:
    """The body, of which no more than `limit` bytes and one chunk are ever held."""
    chunks = request.stream()
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= limit:
        async for chunk in chunks:
            body += chunk
            if len(body) > limit:
                break
        else:
            return bytes(body)
    if request.headers.get("connection", "").lower() == "close":
        # Closing on unread bytes resets the connection, and the client would never see the reply.
        async for _ in chunks:
            pass
    raise Refusal(f"the request is over the limit of {limit:,} bytes", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
