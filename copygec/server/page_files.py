"""The page's own files, from the folder `page`."""

from collections.abc import Awaitable, Callable, Iterator
from importlib.resources import files
from pathlib import PurePath
from string import Template

from fastapi import Response

from copygec.server.limits import MOST_CHARACTERS, MOST_FILE_BYTES
from copygec.server.wording import in_traditional

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

_Route = Callable[[], Awaitable[Response]]


def page_routes() -> Iterator[tuple[str, _Route]]:
    for file in files("copygec.server").joinpath("page").iterdir():
        if media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            path, content = f"/{file.name}", file.read_text("utf-8")
            if file.name == "index.html":
                path = "/"
                content = Template(content).substitute(characters=MOST_CHARACTERS, bytes=MOST_FILE_BYTES)
            elif file.name == "words.js":
                yield "/words.zh-TW.js", _sending(in_traditional(content), media_type)
            yield path, _sending(content, media_type)


def _sending(content: str, media_type: str) -> _Route:
    async def send() -> Response:
        return Response(content, media_type=media_type, headers=_HEADERS)

    return send
