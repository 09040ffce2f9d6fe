"""The word lists in `lexicon.toml` and `native.toml`, and jieba's parts of speech for other words."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

# The rows of jieba's dictionary with a count of 20 or more. A rarer word is most often a noun, which is what
# an unlisted word is taken for.
_COMMON_ROW = re.compile(r"^(\S++) (?:\d{3,}|[2-9]\d) (\w+)", re.MULTILINE)


@cache
def _data() -> dict[str, Any]:
    data, native = (
        tomllib.loads((files("copygec.grammar") / name).read_text("utf-8"))
        for name in ("lexicon.toml", "native.toml")
    )
    return data | {part: entries | data[part] for part, entries in native.items()}


@cache
def word_list(name: str) -> tuple[str, ...]:
    """The words of a named list. A list may include another by its name."""
    entries = _data()["lists"][name].split()
    return tuple(word for entry in entries for word in (word_list(entry) if entry.isascii() else [entry]))


def phrase(name: str) -> str | None:
    """The pattern that a name stands for, or None if it is a word list."""
    found: str | None = _data()["phrases"].get(name)
    return found


@cache
def own_tags() -> dict[str, str]:
    """The tags that we set ourselves."""
    return {
        word: tag
        for tag, entries in _data()["tags"].items()
        for entry in entries.split()
        for word in (word_list(entry) if entry.isascii() else [entry])
    }


@cache
def tags() -> dict[str, str]:
    """Every known word's tag: ours, or else jieba's in our terms."""
    from copygec.text.words import tokenizer  # jieba is slow to import, and the table alone doesn't need it.

    ours = {theirs: tag for tag, names in _data()["jieba"].items() for theirs in names.split()}
    with tokenizer().get_dict_file() as dictionary:
        rows = _COMMON_ROW.findall(dictionary.read().decode())
    return {word: ours.get(tag, "k") for word, tag in rows} | own_tags()
