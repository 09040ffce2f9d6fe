"""Remembering the latest results: an editor sends the same text again at every pause."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

_SENTENCES = 10_000  # About 15 MB of ordinary ones.

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Memo(Generic[_Item, _Result]):
    """Stands in for `work`, which gives a result for each item of a batch."""

    def __init__(self, work: Callable[[list[_Item]], list[_Result]], size: int = _SENTENCES) -> None:
        self._work = work
        self._size = size
        self._known: OrderedDict[_Item, _Result] = OrderedDict()
        self._lock = Lock()

    def __call__(self, items: list[_Item]) -> list[_Result]:
        with self._lock:
            found = {item: self._known[item] for item in items if item in self._known}
        new = [item for item in dict.fromkeys(items) if item not in found]
        if new:
            found.update(zip(new, self._work(new), strict=True))
        with self._lock:
            for item, result in found.items():
                self._known[item] = result
                self._known.move_to_end(item)
            while len(self._known) > self._size:
                self._known.popitem(last=False)
        return [found[item] for item in items]
