"""The queue before the model. Whatever arrives while it works on one batch makes up the next."""

import asyncio
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple

from copygec.correction.corrector import Corrector, Script
from copygec.server.refusal import Refusal
from copygec.text.edits import Edit

MOST_REQUESTS = 128
MOST_QUEUED_CHARACTERS = 500_000
_BATCH_CHARACTERS = 4000


class _Job(NamedTuple):
    text: str
    script: Script
    edits: asyncio.Future[tuple[Edit, ...]]


class Batcher:
    """Use it from one event loop. The model runs in a thread, so that refusals stay quick."""

    def __init__(self, corrector: Corrector) -> None:
        self._corrector = corrector
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._requests = self._characters = 0

    async def correct(self, text: str, script: Script) -> list[Edit]:
        if self._requests >= MOST_REQUESTS or self._characters + len(text) > MOST_QUEUED_CHARACTERS:
            raise Refusal("the queue is full; try again shortly", HTTPStatus.SERVICE_UNAVAILABLE)
        self._requests += 1
        self._characters += len(text)
        try:
            edits: list[Edit] = []
            # A long text rejoins the queue for each section, so that short ones needn't wait for all of it.
            for start, end in _sections(text):
                found = await self._enqueue(text[start:end], script)
                edits += (replace(edit, start=start + edit.start, end=start + edit.end) for edit in found)
            return edits
        finally:
            self._requests -= 1
            self._characters -= len(text)

    async def _enqueue(self, text: str, script: Script) -> tuple[Edit, ...]:
        job = _Job(text, script, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        try:
            return await job.edits
        except asyncio.CancelledError:
            if job in self._jobs:
                self._jobs.remove(job)
            raise

    async def _work(self) -> None:
        while self._jobs:
            await self._run(self._next_batch())

    def _next_batch(self) -> list[_Job]:
        """The oldest job, and those of its script that fit beside it."""
        batch = [self._jobs.popleft()]
        room = _BATCH_CHARACTERS - len(batch[0].text)
        for job in list(self._jobs):
            if job.script == batch[0].script and len(job.text) <= room:
                self._jobs.remove(job)
                batch.append(job)
                room -= len(job.text)
        return batch

    async def _run(self, batch: list[_Job]) -> None:
        lazy = self._corrector.correct_many([job.text for job in batch], script=batch[0].script)
        try:
            corrections = await asyncio.wrap_future(self._thread.submit(lambda: list(lazy)))
        except Exception as error:
            if len(batch) > 1:  # One client's text must not fail the others'.
                for job in batch:
                    await self._run([job])
            elif not batch[0].edits.done():
                batch[0].edits.set_exception(error)
        else:
            for job, correction in zip(batch, corrections, strict=True):
                if not job.edits.done():
                    job.edits.set_result(correction.edits)


def _sections(text: str) -> Iterator[tuple[int, int]]:
    """Runs of whole lines, since the corrector judges script, quotation marks and links by the line."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BATCH_CHARACTERS) + 1 or len(text)
        yield start, end
        start = end
