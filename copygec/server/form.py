"""Reading a request's parameters, from its query and its body, without holding more than a limit."""

from http import HTTPStatus
from urllib.parse import parse_qsl

from fastapi import Request

from copygec.server.refusal import Refusal

# The longest text fits however it is escaped: a rare character in JSON in a form takes 16 bytes.
MOST_BYTES = 2_000_000
_MOST_FIELDS = 100


async def read_form(request: Request) -> dict[str, str]:
    """LanguageTool reads both places whatever the method and content type, and its add-ons rely on that."""
    body = await _body(request)
    return _fields(request.scope["query_string"]) | _fields(body)


async def _body(request: Request) -> bytes:
    chunks = request.stream()
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= MOST_BYTES:
        async for chunk in chunks:
            body += chunk
            if len(body) > MOST_BYTES:
                break
        else:
            return bytes(body)
    if request.headers.get("connection", "").lower() == "close":
        # Closing on unread bytes resets the connection, and the client would never see the reply.
        async for _ in chunks:
            pass
    raise Refusal(
        f"the request is over the limit of {MOST_BYTES:,} bytes", HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    )


def _fields(encoded: bytes) -> dict[str, str]:
    try:
        return dict(
            parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
        )
    except UnicodeDecodeError:
        raise Refusal("the parameters are not valid UTF-8") from None
    except ValueError:
        raise Refusal(f"there are over {_MOST_FIELDS} parameters; is the text URL-encoded?") from None
