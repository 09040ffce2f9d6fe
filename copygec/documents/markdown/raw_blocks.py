"""markdown-it's rules for the blocks that hold no prose: front matter, maths, templates and MDX's code.

The plugins for the first two would take a pair of rules, or a sentence about $$, for the start of one.
"""

import re

from markdown_it.rules_block import StateBlock

from copygec.text.script import han_only

_YAML_KEY = r"(?:[\w-]+[:：](?<=[!-~][:：])|[^\s:#，。][^:\n，。]*+:\s|\{)"
_FRONT_MATTER = re.compile(
    rf"""(?: ---[ \t]*\n (?:[ \t]*(?:\#.*)?\n)*+ (?={_YAML_KEY}) (?:.*\n)*? (?:---|\.\.\.)
           | \+\+\+[ \t]*\n (?:.*\n)*? \+\+\+
           | (?:;;;[ \t]*\n)? "\w+": (?:.*\n)*? ;;;                           # Hexo's JSON
           | \{{[ \t]*\n \s*"\w+": (?:.*\n)*? \}}                             # Hugo's
           | (?=[a-z_]+:\s) (?:(?:[\w-]+:|[ \t\#]|-[ ]).*\n)++ \n* ---        # Hexo's, with no opening
        ) [ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_COMMENTS = re.compile(r"(?:\s*+<!--.*?-->)*+\s*", re.DOTALL)
_OPENING = re.compile(
    r"(?P<dollars>\$\$)|(?P<bracket>\\\[)(?=\s)|\\begin\{(?P<environment>[a-zA-Z]+\*?)\}"
    r"|\{%-? *(?P<liquid>highlight|raw|codeblock|comment)\b|\{\{< *(?P<hugo>highlight)\b|:::"
)
_CLOSINGS = {
    "dollars": "$$",
    "bracket": "\\]",
    "environment": "\\end{{{}}}",
    "liquid": "end{}",
    "hugo": "/{}",
}
_TEMPLATES = ("liquid", "hugo")  # They are expanded before Markdown is read, so nothing in it ends them.
_MODULE = re.compile(r"(?:import|export)[ {*]")
_SENTENCE_MARK = re.compile("[，。；！？]")


def is_sentence(formula: str) -> bool:
    """Whether what stands after a $ is Chinese prose, and no maths."""
    return "\\" not in formula and bool(han_only(formula) and _SENTENCE_MARK.search(formula))


def front_matter(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """It opens the file, but for comments such as a licence."""
    if "front" not in state.env:
        state.env["front"] = _COMMENTS.match(state.src).end()  # type: ignore[union-attr]
    start = state.bMarks[first]
    found = start == state.env["front"] and _FRONT_MATTER.match(state.src, start)
    if found:
        state.line = first + found[0].count("\n") + 1
    return bool(found)


def raw_block(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Display maths and templates' code blocks, which may hold blank lines, and the ::: of a container."""
    opening = _OPENING.match(state.src, state.bMarks[first] + state.tShift[first])
    if not opening or state.is_code_block(first):
        return False
    last = first
    if kind := opening.lastgroup:
        limit = stop if kind in _TEMPLATES else _end_of_container(state, first, stop)
        closing = _CLOSINGS[kind].format(opening[kind])
        unclosed = state.env.setdefault("unclosed", set())  # So that many of them don't each search the file.
        is_futile = (closing, limit) in unclosed
        end = -1 if is_futile else state.src.find(closing, opening.end(), state.eMarks[limit - 1])
        if end < 0:
            unclosed.add((closing, limit))
            return False
        rest = state.src[opening.end() : state.eMarks[first]]
        if kind in ("dollars", "bracket") and (closing in rest or is_sentence(rest)):
            return False  # A sentence goes on in this line, or may.
        while state.eMarks[last] < end:
            last += 1
    if not silent:
        state.line = last + 1
    return True


def module_code(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """MDX's imports and exports, which end at a blank line outside all brackets."""
    if not (state.env.get("is_mdx") and state.level == 0 and _MODULE.match(state.src, state.bMarks[first])):
        return False
    line, depth = first, 0
    while line < stop and (depth > 0 or not state.isEmpty(line)):
        code = state.src[state.bMarks[line] : state.eMarks[line]]
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        line += 1
    state.line = line
    return True


def _end_of_container(state: StateBlock, first: int, stop: int) -> int:
    """The first line that maths can't reach: one past its list item or quotation, or a fence of code."""
    known = state.env.setdefault("container_ends", {})
    lines = known.get((state.blkIndent, stop), range(0))
    if first not in lines:
        end = next((line for line in range(first + 1, stop) if _ends_maths(state, line)), stop)
        lines = known[state.blkIndent, stop] = range(first, end)
    return int(lines.stop)


def _ends_maths(state: StateBlock, line: int) -> bool:
    is_fence = state.src.startswith(("```", "~~~"), state.bMarks[line] + state.tShift[line])
    return is_fence or (state.sCount[line] < state.blkIndent and not state.isEmpty(line))
