"""SubRip and WebVTT. Only the cues' text is prose, and each cue is read by itself."""

import html
import re
from collections.abc import Iterator

from copygec.documents.prose import STAND_IN, Prose, ProseBuilder
from copygec.documents.text_document import TextDocument
from copygec.errors import InputError, Message
from copygec.text.edits import Edit
from copygec.text.script import han_only

_TIMING = re.compile(r"\s*(?:\d+:)?\d+:\d+(?:[,.:]\d+)?\s*-->")
_MARKUP = re.compile(
    r"(?P<word><ruby\b[^<>]*>(?:[^<]|</?r[tpb]\b[^<>]*>)*(?:</ruby>)?)"  # It must stay under its pinyin.
    r"|(?P<turn><v[ .][^<>]*>)|(?P<wrap>\\[Nn]|<br\s*/?>)|(?P<entity>&#?\w+;)|<[^<>]*>|\{[^{}]*\}"
)
_NO_TIMING = Message(
    "holds no timing such as 00:00:01,000 --> 00:00:02,000",
    "里面没有 00:00:01,000 --> 00:00:02,000 这样的时间轴",
)
_DIALOGUE = ("-", "–", "—", "－")


class Subtitles(TextDocument):
    has_notes = False

    def find_prose(self) -> Iterator[Prose]:
        builder = ProseBuilder(self.source)
        has_cues = in_cue = was_chinese = False
        # WebVTT has notes and cue names between its cues. In SubRip, text after a blank line is still shown.
        has_notes = self.has_notes or self.source.startswith("WEBVTT")
        for start, end in self.line_spans():
            line = self.source[start:end]
            shown = _MARKUP.sub("", line).strip()
            is_chinese = bool(han_only(shown))
            # A second speaker's line, or a translation's, is not the rest of the line above.
            if not (is_chinese and was_chinese) or shown.startswith(_DIALOGUE):
                yield builder.finish()
            was_chinese = is_chinese
            if _TIMING.match(line):
                has_cues = in_cue = True
            elif not line:  # A line of spaces ends no cue. Automatic captions open with one.
                in_cue = in_cue and not has_notes
            elif in_cue and not shown.isdecimal():
                builder.wrap()
                yield from self._line(builder, start, end)
        yield builder.finish()
        if not has_cues and not self.source.startswith("WEBVTT") and self.source.strip():
            raise InputError(_NO_TIMING, self.name)

    def _line(self, builder: ProseBuilder, start: int, end: int) -> Iterator[Prose]:
        for markup in _MARKUP.finditer(self.source, start, end):
            builder.text(start, markup.start())
            start = markup.end()
            if markup["turn"]:
                yield builder.finish()
            elif markup["wrap"]:
                builder.wrap()
            elif markup["word"] or markup["entity"]:
                builder.show(STAND_IN if markup["word"] else html.unescape(markup[0]))
        builder.text(start, end)

    def wants(self, prose: Prose, edit: Edit) -> bool:
        """Subtitles leave out marks by custom, and a sentence may go on in the next cue."""
        adds_marks = edit.type == "M" and not any(map(str.isalnum, edit.replacement))
        return not adds_marks and not prose.finishes(edit)

    def spoils(self, prose: Prose, edit: Edit) -> bool:
        """A blank line would end the cue, and a glossary's or a rule's words may be read as a tag."""
        if set(edit.original + edit.replacement) & set("<>{}\\\n"):
            return True
        before = self.source[edit.start - 1 : edit.start]
        after = self.source[edit.end : edit.end + 1]
        return not edit.replacement and all(c.isascii() or c.isspace() for c in before + after)


class WebVtt(Subtitles):
    has_notes = True
