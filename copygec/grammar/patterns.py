"""Patterns over tagged words, compiled to regular expressions.

在|从|v|PLACE   one of these: a word, a word with a tag, or a list or phrase from lexicon.toml
x?  x*  x+  x~5  optional; up to three; one to three; up to five, as few as will do
[a b / c]       a choice
(a b)           a numbered group; =1 matches the first group's words again
{a b}           the part that a rule rewrites
>x  !x          x must, or must not, come next
<x  <!x         the word before must, or must not, be x
^  $  ^^        the start and the end of a clause; the start of the sentence
_  ..  ...      any one word; a gap within the clause; a gap that may cross commas
"API"           a word with Latin letters or digits

In a loose pattern, as those of `check.py` are, a word may be several words of the text, and two words
in a row may be one.
"""

import re
from itertools import count
from operator import length_hint

from copygec.grammar.lexicon import phrase, word_list

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | dict.fromkeys([*range(0x21), 0x7F], 0x3000)
"""For `str.translate`. Text is matched in full-width forms, so that all of ASCII is free for markup."""
GAPS = {"..": 25, "...": 60}
"""The most words that each gap takes."""

_TOKEN = re.compile(r'<!|\^\^|[<>!(){}\[\]/^$?*+]|~\d+|=\d|(?:"[^\s"|]+"|[^\s<>!(){}\[\]/^$?*+~=])+')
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
    "^^": "(?<=^。o )",
    "$": "(?=[^ ]o )",
    "_": "(?:[^ ]++(?<!o) )",
    "..": f"(?:[^ ]++(?<!o) ){{0,{GAPS['..']}}}?",
    "...": f"(?:[^ 。；]++ ){{0,{GAPS['...']}}}?",
    "?": "?",
    "*": "{0,3}",
    "+": "{1,3}",
}
_LOOKAHEADS = {">": "(?=", "!": "(?!"}


def tokens_of(pattern: str) -> list[str]:
    return _TOKEN.findall(pattern)


def is_atom(token: str) -> bool:
    return token not in _SYMBOLS and token[0] not in "(<>!~="


def choices(atom: str) -> tuple[list[str], str, list[str]]:
    """The words, the tags and the phrases that an atom allows."""
    words: list[str] = []
    tags, phrases = "", []
    for name in atom.split("|"):
        if not name.isascii() or name.startswith('"'):
            words.append(name.strip('"').translate(WIDE))
        elif name.islower():
            tags += name
        elif pattern := phrase(name):
            phrases.append(pattern)
        else:
            words += word_list(name)
    return words, tags, phrases


def _atom(atom: str, loose: bool, may_run_on: bool = False) -> str:
    if atom[0] == "=":
        return f"(?P=g{atom[1]})"
    words, tags, phrases = choices(atom)
    spelled = map("[ -z]*".join, words) if loose else words
    end = "(?:[a-z] )?" if may_run_on else "[a-z] "
    options = [f"(?:{'|'.join(spelled)}){end}"] if words else []
    options += [f"[^a-z ]++[{tags}] "] if tags else []
    return f"(?:{'|'.join(options + [_expression(pattern, loose) for pattern in phrases])})"


def _lookbehind(sign: str, atom: str) -> str:
    """A lookbehind has one width, so there is one for the tags and one for each length of word."""
    words, tags, _ = choices(atom)
    options = [f"[{tags}] "] if tags else []
    for size in sorted({len(word) for word in words}):
        options.append(f" (?:{'|'.join(word for word in words if len(word) == size)})[a-z] ")
    if sign == "<!":
        return "".join(f"(?<!{option})" for option in options)
    return f"(?:{'|'.join(f'(?<={option})' for option in options)})"


def _starts_with_word(tokens: list[str]) -> bool:
    """Whether the rest of a pattern needs one of some listed words next."""
    first, after, *_ = [*(token for token in tokens if token not in "(){}"), "$", "$"]
    return is_atom(first) and first[0] != "=" and not any(choices(first)[1:]) and after[0] not in "?*~"


def _expression(pattern: str, loose: bool) -> str:
    parts = []
    groups = count(1)
    listed = tokens_of(pattern)
    tokens = iter(listed)
    for token in tokens:
        if token == "(":
            parts.append(f"(?P<g{next(groups)}>")
        elif token in _SYMBOLS:
            parts.append(_SYMBOLS[token])
        elif token in _LOOKAHEADS:
            after = next(tokens)
            parts.append(_LOOKAHEADS[token] + ("" if after == "[" else _atom(after, loose) + ")"))
        elif token[0] == "<":
            parts.append(_lookbehind(token, next(tokens)))
        elif token[0] == "~":
            parts.append(f"{{0,{token[1:]}}}?")
        else:
            rest = listed[len(listed) - length_hint(tokens) :]
            parts.append(_atom(token, loose, loose and _starts_with_word(rest)))
    return "".join(parts)


def compile_pattern(pattern: str, pinned: bool = False, loose: bool = False) -> re.Pattern[str]:
    """The groups are named g1, g2… and target. A pinned pattern is for the strings that `pin` makes."""
    return re.compile(" " + _expression(pattern, loose).replace(_TARGET_END, _PIN if pinned else ""))


def pin(tagged: str, end: int) -> str:
    """Make a pinned pattern's target end at `end`, whatever its quantifiers would have preferred."""
    return f"{tagged}\n{tagged[end:]}"


def requirements(pattern: str) -> list[frozenset[str]]:
    """Sets of words and tags. A sentence that the pattern matches has a member of each."""
    found = []
    tokens = ["", *tokens_of(pattern), ""]
    depth = 0
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        depth += (token == "[") - (token == "]")
        optional = depth or before in ("!", "<!") or after[:1] in ("?", "*", "~")
        if optional or not is_atom(token):
            continue
        words, tags, phrases = choices(token)
        if not phrases:
            found.append(frozenset([*words, *tags]))
        elif len(phrases) == 1 and not words and not tags:
            found += requirements(phrases[0])
    return found
