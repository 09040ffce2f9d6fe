"""Patterns over tagged words, compiled to regular expressions.

在|从|v|PLACE   one of these: a word, a word with a tag, or a list or phrase from lexicon.toml
x?  x*  x+  x~5  optional; up to three; one to three; up to five, as few as will do
[a b / c]       a choice
(a b)           a numbered group; =1 matches the first group's words again
{a b}           the part that a rule rewrites
>x  !x          x must, or must not, come next
<x  <!x         the word before must, or must not, be x
^  $            the start and the end of a clause
"""

import re
from itertools import count

from copygec.grammar.lexicon import phrase, word_list

_TOKEN = re.compile(r"<!|[<>!(){}\[\]/^$?*+]|~\d+|=\d|[^\s<>!(){}\[\]/^$?*+~=]+")
_TARGET_END = "(?#target)"
_PIN = r"(?=(?P<rest>.*+)\n(?P=rest)\Z)"
_SYMBOLS = {
    ")": ")",
    "[": "(?:",
    "]": ")",
    "{": "(?P<target>",
    "}": ")" + _TARGET_END,
    "/": "|",
    "^": "(?<=o )",
    "$": "(?=[^ ]o )",
    "?": "?",
    "*": "{0,3}",
    "+": "{1,3}",
}
_LOOKAHEADS = {">": "(?=", "!": "(?!"}


def _choices(atom: str) -> tuple[list[str], str, list[str]]:
    """The words, the tags and the phrases that an atom allows."""
    words: list[str] = []
    tags, phrases = "", []
    for name in atom.split("|"):
        if not name.isascii():
            words.append(name)
        elif name.islower():
            tags += name
        elif pattern := phrase(name):
            phrases.append(pattern)
        else:
            words += word_list(name)
    return words, tags, phrases


def _atom(atom: str) -> str:
    if atom[0] == "=":
        return f"(?P=g{atom[1]})"
    words, tags, phrases = _choices(atom)
    options = [f"(?:{'|'.join(words)})[a-z] "] if words else []
    options += [f"[^a-z ]++[{tags}] "] if tags else []
    return f"(?:{'|'.join(options + [_expression(pattern) for pattern in phrases])})"


def _lookbehind(sign: str, atom: str) -> str:
    """A lookbehind has one width, so there is one for the tags and one for each length of word."""
    words, tags, _ = _choices(atom)
    options = [f"[{tags}] "] if tags else []
    for size in sorted({len(word) for word in words}):
        options.append(f" (?:{'|'.join(word for word in words if len(word) == size)})[a-z] ")
    if sign == "<!":
        return "".join(f"(?<!{option})" for option in options)
    return f"(?:{'|'.join(f'(?<={option})' for option in options)})"


def _expression(pattern: str) -> str:
    parts = []
    groups = count(1)
    tokens = iter(_TOKEN.findall(pattern))
    for token in tokens:
        if token == "(":
            parts.append(f"(?P<g{next(groups)}>")
        elif token in _SYMBOLS:
            parts.append(_SYMBOLS[token])
        elif token in _LOOKAHEADS:
            after = next(tokens)
            parts.append(_LOOKAHEADS[token] + ("" if after == "[" else _atom(after) + ")"))
        elif token[0] == "<":
            parts.append(_lookbehind(token, next(tokens)))
        elif token[0] == "~":
            parts.append(f"{{0,{token[1:]}}}?")
        else:
            parts.append(_atom(token))
    return "".join(parts)


def compile_pattern(pattern: str, pinned: bool = False) -> re.Pattern[str]:
    """The groups are named g1, g2… and target. A pinned pattern is for the strings that `pin` makes."""
    return re.compile(" " + _expression(pattern).replace(_TARGET_END, _PIN if pinned else ""))


def pin(tagged: str, end: int) -> str:
    """Make a pinned pattern's target end at `end`, whatever its quantifiers would have preferred."""
    return f"{tagged}\n{tagged[end:]}"


def requirements(pattern: str) -> list[frozenset[str]]:
    """Sets of words and tags. A sentence that the pattern matches has a member of each."""
    found = []
    tokens = ["", *_TOKEN.findall(pattern), ""]
    depth = 0
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        depth += (token == "[") - (token == "]")
        optional = depth or before in ("!", "<!") or after[:1] in ("?", "*", "~")
        if optional or token in _SYMBOLS or token[0] in "(<>!~=":
            continue
        words, tags, phrases = _choices(token)
        if not phrases:
            found.append(frozenset([*words, *tags]))
        elif len(phrases) == 1 and not words and not tags:
            found += requirements(phrases[0])
    return found
