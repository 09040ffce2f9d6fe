"""Links, paths and file names in running text. They may hold Han characters, and must never change."""

import re
from collections.abc import Iterator

from copygec.text.script import HAN

_UNBROKEN = re.compile(r"[^\s，。、；：？！“”‘’（）《》〈〉【】「」『』…—·\ufffc]+")
# Chinese has no spaces to show where an address ends, so one runs on to the next space or mark.
_OPENING = re.compile(
    r"""(?<![a-z0-9+.-]) [a-z][a-z0-9+.-]*:// | www\. | mailto:
      | (?<![a-z0-9]) [a-z]:[\\/] | \\\\                   # C:\ and a network share
      | (?<![a-z0-9.]) (?:~|\.\.?)[\\/]                    # ~/ and ../
      | ^/[^/]+/ | (?<![a-z0-9]) /[a-z][a-z0-9_.-]*/       # /home/
      | \]\(                                               # a Markdown link in plain text
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The end of a file's name, or the domain of an address.
_CLOSING = re.compile(r"\.(?:[a-z][a-z0-9]{0,7}|7z)(?![a-z0-9])", re.IGNORECASE)
_LATIN_RUN = re.compile(r"[!-~]+")
# What follows a Han character that is part of the name: 报告.txt, 报告(终稿).txt, 资料/a.txt, 张三@a.cn.
_AFTER_HAN_NAME = re.compile(r"[\\/@_.0-9()\]-]")
# What a Windows path goes on past: D:\我的 文档\a, D:\资料（一）\a.
_INSIDE_PATH = re.compile(r" |（\w{1,20}）")
_HAN = re.compile(f"[{HAN}]")


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """Spans that cover every address, and may overlap."""
    last_end = 0  # Of the last address that ran on to a space or a mark.
    for stretch in _UNBROKEN.finditer(text):
        word, offset = stretch[0], stretch.start()
        opening = _OPENING.search(word)
        if last_end and "\\" in word and _INSIDE_PATH.fullmatch(text, last_end, offset):
            yield last_end - 1, (last_end := stretch.end())
        elif opening:
            yield offset + opening.start(), (last_end := stretch.end())
        start = 0  # Of a name with Han characters, if one ends further on.
        for run in _LATIN_RUN.finditer(word, 0, opening.start() if opening else len(word)):
            if _CLOSING.search(run[0]):
                has_han = run.start() and _HAN.match(word, run.start() - 1) and _AFTER_HAN_NAME.match(run[0])
                yield offset + (start if has_han else run.start()), offset + run.end()
                start = run.end()
