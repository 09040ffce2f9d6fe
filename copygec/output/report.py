"""A self-contained HTML report, for a teacher to hand back or print."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

from copygec.correction.record import Correction
from copygec.output.lines import stretches
from copygec.text.edits import TYPE_NAMES

_HEAD = """<!doctype html>
<html lang="zh">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/2 system-ui, sans-serif }}
h1 {{ font-size: 1.3rem; overflow-wrap: anywhere }}
main p {{ margin: 0; min-height: 2em; white-space: pre-wrap; overflow-wrap: anywhere }}
del {{ color: #a4161a; background: #fde8e8 }}
ins {{ color: #0b6b2b; background: #e2f6e8 }}
sup {{ color: #555; font-size: .65em; user-select: none }}
footer {{ margin-top: 2rem; border-top: 1px solid #ccc; font-size: .9rem; color: #555 }}
th {{ text-align: left; font-weight: normal; padding-right: 2rem }}
</style>
<h1>{title}</h1>
<main>
"""
_NOTE = "这些建议由模型生成，可能有误。A model made these suggestions, and some will be wrong."


def as_html(corrections: Iterable[Correction], name: str) -> Iterator[str]:
    yield _HEAD.format(title=f"修改建议 Suggestions: {escape(name)}")
    counts: Counter[str] = Counter()
    for correction in corrections:
        counts.update(edit.type for edit in correction.edits)
        yield f"<p>{''.join(_marked(correction))}</p>\n"
    rows = "".join(f"<tr><th>{kind} {label}<td>{counts[kind]}" for kind, label in TYPE_NAMES.items())
    yield f"</main>\n<footer><table>{rows}</table><p>{_NOTE}</p></footer>\n</html>\n"


def _marked(correction: Correction) -> Iterator[str]:
    for kept, edit in stretches(correction):
        yield escape(kept)
        if edit:
            yield f'<span title="{TYPE_NAMES[edit.type]}, {edit.confidence:.0%}">'
            yield f"<del>{escape(edit.original)}</del>" if edit.original else ""
            yield f"<ins>{escape(edit.replacement)}</ins>" if edit.replacement else ""
            yield f"<sup>{edit.type}</sup></span>"
