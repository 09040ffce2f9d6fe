"""Reading a request's parameters, from its query and its body."""

from urllib.parse import parse_qsl

from fastapi import Request

from copygec.server.limits import MOST_BYTES, read_body
from copygec.server.refusal import Refusal

_MOST_FIELDS = 100


async def read_form(request: Request) -> dict[str, str]:
    """LanguageTool reads both places whatever the method and content type, and its add-ons rely on that."""
    body = await read_body(request, MOST_BYTES)
    return _fields(request.scope["query_string"]) | _fields(body)


def _fields(encoded: bytes) -> dict[str, str]:
    try:
        return dict(
            parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
        )
    except UnicodeDecodeError:
        raise Refusal("the parameters are not valid UTF-8") from None
    except ValueError:
        raise Refusal(f"there are over {_MOST_FIELDS} parameters; is the text URL-encoded?") from None
