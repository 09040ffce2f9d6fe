"""markdown-it, taught the common extensions and made to say where in a paragraph each piece of text is."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, html_inline, link
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

from copygec.documents.markdown.raw_blocks import front_matter, is_sentence, module_code, raw_block
from copygec.text.script import han_only

DEEPEST = 64
"""The limit on nesting. A quotation takes one level, and a list two."""

_TEXT = re.compile(r"[^\n!#$&*:<\[\\\]_`{|~]+")
_FULL_REFERENCE = re.compile(r"\]\[[^\[\]]+\]$")
# None of these may hold a backtick, which could be the start of code that goes on past their end.
_INLINE_EXTENSION = re.compile(
    r"""(?P<opaque> \$\$[^$`]+\$\$ | \$[^$`\n]+\$(?!\d)                             # maths
                  | \\\((?:[^\\`]|\\[^()`])*\\\) | \\\[(?:[^\\`]|\\[^\[\]`])*\\\]
                  | \{\{[^{}`]*\}\} | \{%[^{}`]*%\}                                 # templates
                  | (?<![^\s，。、；：！？（])\#(?!\d+\b)[\w/-]+                    # tags
                  | (?<![A-Za-z0-9]) :(?:[a-z][a-z0-9_+-]*|[+-]1|100):              # emoji
                  | \[-?@[^\[\]`]*\](?!\()                                          # citations
                  | !?\[\[[^\[\]`]*\]\](?!\() )                                     # wiki links
      | (?P<hidden> \{(?:[#.:]|[a-z-]+=)[^{}`\n]*\} | \[\^[^\[\]\s`]+\](?!\()       # attributes, footnotes
                  | (?<![^\n])\[(?:[ xX]|![A-Za-z]+)\](?=\s) )                      # task boxes, alerts
    """,
    re.VERBOSE,
)
# Braces that nest up to five deep, and a tag that may have them among its attributes.
_BRACES = reduce(lambda inner, _: rf"\{{(?:[^{{}}]++|{inner})*+\}}", range(4), r"\{[^{}]*+\}")
_JSX = re.compile(
    rf"""(?P<opaque> {_BRACES} | </?(?=[^\W\da-z_]|[a-z][^<>]*=\{{)
                     (?:[^<>{{}}"]++|"[^"]*+"|{_BRACES})*+ > )""",
    re.VERBOSE,
)


def parse_blocks(source: str, env: dict[str, Any]) -> list[Token]:
    """The block tokens. `env` says whether the source "is_mdx", and gathers the link definitions."""
    tokens: list[Token] = []
    _parser().block.parse(source.replace("\r\n", "\n").replace("\r", "\n"), _parser(), env, tokens)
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
    parser.block.ruler.before("fence", "raw", raw_block, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.before("table", "front_matter", front_matter)
    parser.block.ruler.before("table", "module_code", module_code)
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
    if not match and state.env.get("is_mdx"):
        match = _JSX.match(state.src, state.pos, state.posMax)
    # While it looks for the end of a link's text, markdown-it takes a rule that starts at [ for a link.
    if not match or (silent and match[0][0] == "[") or _is_money(match):
        return False
    if not silent:
        state.push(str(match.lastgroup), "", 0)
    state.pos = match.end()
    return True


def _is_money(match: re.Match[str]) -> bool:
    """Whether two dollar signs are prices or variables, with prose between them."""
    follows_digit = match.string[match.start() - 1 : match.start()].isdigit()
    has_bare_words = "\\" not in match[0] and bool(han_only(match[0]))
    return match[0][0] == "$" and (is_sentence(match[0]) or (follows_digit and has_bare_words))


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
