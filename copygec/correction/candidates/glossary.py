"""The glossary's candidates. They are the user's own word, so no judge sees them."""

from copygec.text.addresses import addresses
from copygec.text.edits import Edit
from copygec.text.glossary import Glossary
from copygec.text.phrases import Phrases


def glossary_edits(text: str, script: str, glossary: Glossary, keep: Phrases) -> list[Edit]:
    """A pair applies anywhere but in an address or a kept phrase."""
    taken = bytearray(len(text))
    for start, end in *addresses(text), *keep.spans(text):
        taken[start:end] = b"\1" * (end - start)
    return list(glossary.edits(text, script, lambda start, end: not any(taken[start:end])))
