"""What the name of an output file asks for. A file is never written under a name that belies it."""

from collections.abc import Sequence

from copygec.documents.document import Document, Reading
from copygec.documents.formats import FORMATS, format_of, suffix_of
from copygec.documents.other_formats import is_binary, structure_of
from copygec.documents.plain import PlainText
from copygec.errors import InputError
from copygec.output.copies import copy_suffix

_FORM_BY_SUFFIX = {
    ".diff": "diff",
    ".docm": "docx",
    ".docx": "docx",
    ".htm": "html",
    ".html": "html",
    ".json": "json",
    ".jsonl": "json",
    ".m2": "m2",
    ".sarif": "sarif",
}


def named_form(output: str | None) -> str | None:
    return _FORM_BY_SUFFIX.get(suffix_of(output or ""))


def form_for(output: str, form: str | None, files: Sequence[str], reading: Reading) -> str | None:
    """The form to write `files` to `output` in, given that of `--format`. None is the document's own."""
    suffix, kind = suffix_of(output), format_of(output)
    # `--as txt a.json -o b.json` asks for the same kind of file back.
    is_alike = bool(files) and all(suffix in (suffix_of(file), suffix_of(file, reading)) for file in files)
    if is_alike and not form:
        own = format_of(files[0], reading)
        if own.keeps_bytes and len(files) == 1:
            return None
        if own.is_text:
            return "text"
    form = form or named_form(output)
    if form == "docx" and named_form(output) == form:
        if len(files) == 1 and suffix != (wanted := copy_suffix(files[0], form, reading)):
            raise InputError(f"Word would refuse it; the copy of {files[0]} must end in {wanted}", output)
    elif (
        is_binary(output)
        or not kind.is_text
        or (not form and structure_of(output, is_listed=suffix in FORMATS))
    ):
        advice = "end the name in .html for a report to print, .docx for Word, or .txt for plain text"
        raise InputError(f"{form or 'text'} can't be written under this name; {advice}", output)
    elif not form and any(_would_convert(format_of(file, reading), kind) for file in files):
        cause = "copygec doesn't convert files; keep the input's suffix, or give --format text"
        raise InputError(cause, output)
    return form or "text"


def _would_convert(old: type[Document], new: type[Document]) -> bool:
    """Whether one structure is named as another, as CSV would be in a .tsv file."""
    return old.is_text and old is not new and PlainText not in (old, new)
