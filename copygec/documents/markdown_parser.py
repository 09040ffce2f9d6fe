"""markdown-it, taught the common extensions and made to say where in a paragraph each piece of text is."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, html_inline, link
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

DEEPEST = 64
"""The limit on nesting. A quotation takes one level, and a list two."""

_FRONT_MATTER = re.compile(r"(?:---[ \t]*\n.*?^(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?^\+\+\+)[ \t]*$", re.S | re.M)
_TEXT = re.compile(r"[^\n!#$&*<\[\\\]_`{|~]+")
_FULL_REFERENCE = re.compile(r"\]\[[^\[\]]+\]$")
# None of these may hold a backtick, which could be the start of code that goes on past their end.
_INLINE_EXTENSION = re.compile(
    r"""(?P<opaque> \$\$[^$`]+\$\$ | \$[^$`\n]+\$(?!\d)                             # maths
                  | \\\((?:[^\\`]|\\[^()`])*\\\) | \\\[(?:[^\\`]|\\[^\[\]`])*\\\]
                  | \{\{[^{}`]*\}\} | \{%[^{}`]*%\}                                 # templates
                  | !?\[\[[^\[\]`]*\]\](?!\() )                                     # wiki links
      | (?P<hidden> \{[#.:][^{}`\n]*\} | \[\^[^\[\]\s`]+\](?!\()                    # attributes, footnotes
                  | (?<![^\n])\[(?:[ xX]|![A-Za-z]+)\](?=\s) )                      # task boxes, alerts
    """,
    re.VERBOSE,
)
_BLOCK_OPENING = re.compile(
    r"\$\$|\\\[(?=\s)|\\begin\{(?P<environment>[a-zA-Z]+\*?)\}|:::"
    r"|\{%-? *(?P<liquid>highlight|raw|codeblock|comment)\b|\{\{< *(?P<hugo>highlight)\b"
)
_BLOCK_CLOSINGS = {"environment": "\\end{{{}}}", "liquid": "end{}", "hugo": "/{}"}


def parse_blocks(source: str, env: dict[str, Any]) -> list[Token]:
    """The block tokens, without any front matter. `env` gathers the link definitions."""
    text = source.replace("\r\n", "\n").replace("\r", "\n")
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), env, tokens)
    return tokens


def parse_inline(content: str, env: dict[str, Any]) -> Iterator[Token]:
    """Besides markdown-it's tokens there are "prose", "opaque" and "hidden".

    Prose and HTML have a `start` in `meta`. What is left as "text" has no known place, and can't change.
    """
    return iter(_parser().inline.parse(content, _parser(), env, []))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False).use(admon_plugin).disable("footnote_ref")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # Nothing is rendered.
    parser.block.ruler.before("fence", "raw", _raw_block, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.at("text", _text)
    parser.inline.ruler.after("text", "extension", _inline_extension)
    parser.inline.ruler.at("link", _link)
    parser.inline.ruler.at("html_inline", _html)
    parser.inline.ruler.push("literal", _literal)
    return parser


def _push_prose(state: StateInline, text: str) -> None:
    token = state.push("prose", "", 0)
    token.content, token.meta = text, {"start": state.pos}


def _text(state: StateInline, silent: bool) -> bool:
    match = _TEXT.match(state.src, state.pos, state.posMax)
    if match and not silent:
        text = match[0].rstrip(" ") if state.src.startswith("\n", match.end()) else match[0]
        if text:
            _push_prose(state, text)
        state.pending = state.pending + match[0][len(text) :]  # The rule for breaks counts these spaces.
    state.pos = match.end() if match else state.pos
    return bool(match)


def _literal(state: StateInline, silent: bool) -> bool:
    """A mark that turned out to open nothing."""
    if not silent:
        _push_prose(state, state.src[state.pos])
        state.pos += 1
    return not silent


def _inline_extension(state: StateInline, silent: bool) -> bool:
    match = _INLINE_EXTENSION.match(state.src, state.pos, state.posMax)
    # While it looks for the end of a link's text, markdown-it takes a rule that starts at [ for a link.
    if not match or (silent and match[0][0] == "["):
        return False
    if not silent:
        state.push(str(match.lastgroup), "", 0)
    state.pos = match.end()
    return True


def _link(state: StateInline, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if not link(state, silent):
        return False
    written = state.src[start : state.pos]
    if written.endswith("]") and not _FULL_REFERENCE.search(written):
        for token in state.tokens[first:]:  # The text is also the name of the link's definition.
            token.type = "text" if token.type == "prose" else token.type
    return True


def _html(state: StateInline, silent: bool) -> bool:
    start = state.pos
    found = html_inline(state, silent)
    if found and not silent:
        state.tokens[-1].meta = {"start": start}
    return found


def _raw_block(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Display maths and templates' code blocks, which may hold blank lines, and the ::: of a container."""
    opening = _BLOCK_OPENING.match(state.src, state.bMarks[first] + state.tShift[first])
    if not opening or state.is_code_block(first):
        return False
    last = first
    if opening[0] != ":::":
        kind = opening.lastgroup
        closing = (
            _BLOCK_CLOSINGS[kind].format(opening[kind]) if kind else "$$" if "$" in opening[0] else "\\]"
        )
        unclosed = state.env.setdefault("unclosed", set())  # So that many of them don't each search the file.
        end = -1 if closing in unclosed else state.src.find(closing, opening.end())
        if end < 0:
            unclosed.add(closing)
            return False
        if not kind and end < state.eMarks[first]:
            return False  # It closes on its own line, where a sentence may go on.
        while last < stop - 1 and state.eMarks[last] < end:
            last += 1
    if not silent:
        state.line = last + 1
    return True
