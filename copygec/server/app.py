"""The routes."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from copygec.correction.corrector import Corrector
from copygec.grammar.explaining import explain
from copygec.server.answering import answer, as_text, for_page
from copygec.server.batcher import Batcher
from copygec.server.check import check
from copygec.server.languages import LANGUAGES
from copygec.server.limits import MOST_CHARACTERS
from copygec.server.page_files import page_routes
from copygec.server.review import review_text
from copygec.server.word_files import download, review_word
from copygec.text.edits import make_edit


def create_app(corrector: Corrector, allowed_origins: Sequence[str] = (), has_hints: bool = True) -> FastAPI:
    app = FastAPI(openapi_url=None)  # FastAPI's own documentation pages load scripts from elsewhere.
    batcher = Batcher(corrector)

    @app.api_route("/v2/check", methods=["GET", "POST"])
    async def check_route(request: Request) -> Response:
        return await answer(check(request, batcher, has_hints), as_text)

    @app.api_route("/v2/maxtextlength", methods=["GET", "POST"])
    async def longest_text() -> Response:
        return PlainTextResponse(str(MOST_CHARACTERS))

    @app.get("/v2/languages")
    async def languages() -> list[dict[str, str]]:
        return [{"name": language.name, "code": "zh", "longCode": language.code} for language in LANGUAGES]

    @app.post("/review/text")
    async def review_text_route(request: Request) -> Response:
        return await answer(review_text(request, batcher, has_hints), for_page)

    @app.post("/review/word")
    async def review_word_route(request: Request) -> Response:
        return await answer(review_word(request, batcher, has_hints), for_page)

    @app.post("/review/download")
    async def download_route(request: Request) -> Response:
        return await answer(download(request, batcher), for_page)

    @app.exception_handler(HTTPException)
    async def no_such_route(_: Request, error: HTTPException) -> Response:
        message = f"Error: {error.detail.lower()}; this server has /v2/check, /v2/languages and a page at /\n"
        return PlainTextResponse(message, error.status_code, error.headers)

    for path, route in page_routes():
        app.add_api_route(path, route, methods=["GET", "HEAD"])
    if allowed_origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=allowed_origins, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    return app


def warm_up() -> None:
    """The first reason takes seconds to load jieba, which each of the first requests would do at once."""
    explain("不知到", make_edit("不知到", 2, 3, "道"))
