"""Cutting text into sentences, without losing a character."""

import re

# A straight double quote may open the next sentence, so `sentence_ends` decides that one by counting.
_CLOSERS = "”’」』）)》〉】\\]"
# A full stop is left out: in Chinese text it is nearly always part of a number, a name or an address.
_SENTENCE_END = re.compile(f"[。｡！？!?][。｡！？!?…{_CLOSERS}]*|\n")
_CLAUSE_END = re.compile(f"(?:[，；：;…]|(?<![0-9])[,:]|[,:](?![0-9]))[…{_CLOSERS}]*")
_PAUSE = re.compile(r"[、\s]")


def split_sentences(text: str, limit: int) -> list[str]:
    """Pieces of at most `limit` characters that concatenate to exactly `text`.

    Each sentence is a piece, with its closing quotes. One over the limit is cut at the last clause mark
    that fits, failing that at an enumeration comma or a space, and failing that at the limit.
    """
    if limit < 1:
        raise ValueError(f"the limit must be at least 1, not {limit}")
    pieces = []
    start = 0
    for end in sentence_ends(text):
        while end - start > limit:
            cut = _last_pause(text, start, start + limit)
            pieces.append(text[start:cut])
            start = cut
        pieces.append(text[start:end])
        start = end
    return pieces


def sentence_ends(text: str) -> list[int]:
    """The offset after each sentence. The last is the length of the text, if there is any text."""
    ends = []
    start = quotes = 0
    for match in _SENTENCE_END.finditer(text):
        end = match.end()
        quotes += text.count('"', start, end)
        if match[0] == "\n":
            quotes = 0
        elif quotes % 2 and text.startswith('"', end):
            end += 1
            quotes += 1
        ends.append(end)
        start = end
    if start < len(text):
        ends.append(len(text))
    return ends


def clause_ends(text: str) -> list[int]:
    """The offset after each comma, colon, semicolon or ellipsis, other than those inside numbers."""
    return [match.end() for match in _CLAUSE_END.finditer(text)]


def _last_pause(text: str, start: int, stop: int) -> int:
    for pattern in _CLAUSE_END, _PAUSE:
        # Looking one character further shows whether a mark at the edge is part of something longer.
        ends = [match.end() for match in pattern.finditer(text, start, stop + 1) if match.end() <= stop]
        if ends:
            return ends[-1]
    return stop
