"""A request that gets an error for its reply."""

from http import HTTPStatus


class Refusal(Exception):
    """`cause` goes back to the client. Make it a `Message` if the page may show it."""

    def __init__(self, cause: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(cause)
        self.cause, self.status = cause, status
