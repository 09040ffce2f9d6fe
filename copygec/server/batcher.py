"""The queue before the model. Whatever arrives while it works on one batch makes up the next.

Each request is corrected whole, in a thread of its own, so its result is exactly the corrector's. Only its
sentences queue for the model, a turn's worth at a time.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from threading import Event, Lock
from typing import NamedTuple, TypeVar

from copygec.correction.assessment import Assess, Assessment
from copygec.correction.corrector import Corrector, searching_through
from copygec.server.refusal import Refusal

MOST_REQUESTS = 128
MOST_QUEUED_CHARACTERS = 500_000
_TURN_CHARACTERS = 1000

_Result = TypeVar("_Result")


class _Turn(NamedTuple):
    sentences: list[str]
    is_abandoned: Event
    assessments: Future[list[Assessment]]

    @property
    def size(self) -> int:
        return sum(map(len, self.sentences))


class Batcher:
    """Use it from one event loop, which stays free to answer and refuse while the threads work."""

    def __init__(self, corrector: Corrector) -> None:
        self._corrector = corrector
        self._request_threads = ThreadPoolExecutor(MOST_REQUESTS)
        self._model_thread = ThreadPoolExecutor(1)
        self._turns: deque[_Turn] = deque()
        self._turns_lock = Lock()
        self._requests = self._characters = 0

    async def run(self, characters: int, work: Callable[[Corrector], _Result]) -> _Result:
        """Call `work` with a corrector that takes turns. Cancelling this drops the turns still to come."""
        if self._requests >= MOST_REQUESTS or self._characters + characters > MOST_QUEUED_CHARACTERS:
            raise Refusal("the queue is full; try again shortly", HTTPStatus.SERVICE_UNAVAILABLE)
        self._requests += 1
        self._characters += characters
        is_abandoned = Event()
        corrector = searching_through(self._corrector, partial(self._search_in_turns, is_abandoned))
        try:
            return await asyncio.wrap_future(self._request_threads.submit(work, corrector))
        finally:
            is_abandoned.set()
            self._requests -= 1
            self._characters -= characters

    def _search_in_turns(self, is_abandoned: Event, search: Assess, sentences: list[str]) -> list[Assessment]:
        found: dict[str, Assessment] = {}
        for share in _shares(sentences):
            turn = _Turn(share, is_abandoned, Future())
            with self._turns_lock:
                self._turns.append(turn)
            self._model_thread.submit(lambda: _search_together(search, self._next_batch()))
            found.update(zip(share, turn.assessments.result(), strict=True))
        return [found[sentence] for sentence in sentences]

    def _next_batch(self) -> list[_Turn]:
        """The oldest turn, and those that fit beside it."""
        batch: list[_Turn] = []
        room = _TURN_CHARACTERS
        with self._turns_lock:
            for _ in range(len(self._turns)):
                turn = self._turns.popleft()
                if turn.is_abandoned.is_set():
                    turn.assessments.set_exception(CancelledError())
                elif turn.size <= room or not batch:
                    batch.append(turn)
                    room -= turn.size
                else:
                    self._turns.append(turn)
        return batch


def _search_together(search: Assess, batch: list[_Turn]) -> None:
    if not batch:  # The turn that asked for this call has gone with an earlier one.
        return
    try:
        assessments = search([sentence for turn in batch for sentence in turn.sentences])
    except Exception as error:
        if len(batch) == 1:
            batch[0].assessments.set_exception(error)
        else:  # One client's text must not fail the others'.
            for turn in batch:
                _search_together(search, [turn])
        return
    start = 0
    for turn in batch:
        turn.assessments.set_result(assessments[start : start + len(turn.sentences)])
        start += len(turn.sentences)


def _shares(sentences: list[str]) -> Iterator[list[str]]:
    """The distinct sentences, a turn's worth at a time. Those of like length go together, to save padding."""
    share: list[str] = []
    size = 0
    for sentence in sorted(dict.fromkeys(sentences), key=len):
        if share and size + len(sentence) > _TURN_CHARACTERS:
            yield share
            share, size = [], 0
        share.append(sentence)
        size += len(sentence)
    if share:
        yield share
