"""Setting a small share of the data aside for validation."""

import heapq
from collections.abc import Collection
from zlib import crc32


def hold_out(texts: Collection[str], most: int) -> set[str]:
    """1% of the texts, at least one and at most `most`. The choice doesn't depend on their order."""
    count = min(max(len(texts) // 100, 1), most)
    return set(heapq.nsmallest(count, texts, key=lambda text: (crc32(text.encode()), text)))
