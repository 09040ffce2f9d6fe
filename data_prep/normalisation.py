"""Bringing records to Simplified script, with no stray whitespace."""

import re
from functools import cache

from copygec.text.script import to_simplified
from data_prep.records import TAIWANESE, Record

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_SPACE = re.compile(r"\s+")
_NEEDLESS_SPACE = re.compile("(?<![!-~]) | (?![!-~])")

# opencc leaves these alone, though the mainland doesn't write them.
_TAIWANESE_FORMS = str.maketrans("妳牠祂於「」『』", "你它他于“”‘’")
# 著 stays only in words about writing and fame. opencc's own list takes 帶著作業 to hold 著作.
_ZHE = re.compile(
    "(?:[显卓昭土原巨专论编名译]著|著(?:名(?![字片单牌])|作(?![业文])|称|述|者)|(?<=所)著|(著))"
)


def normalise(record: Record) -> Record:
    """Both sides of a record are converted alike, so that conversion makes no edit."""
    texts = [_tidy(text) for text in (record.source, *record.references)]
    joined = "".join(texts)
    traditional = is_traditional(joined)
    if traditional:
        # To opencc, 么 in Taiwanese text is 幺. Here it is always a learner's Simplified 麼.
        texts = ["么".join(map(to_simplified, text.split("么"))) for text in texts]
    elif not _traditional_only().isdisjoint(joined):
        texts = [text.translate(_character_table()) for text in texts]
    if traditional or record.corpus in TAIWANESE:
        texts = [_mainland_forms(text) for text in texts]
    return Record(texts[0], tuple(texts[1:]), record.corpus, record.fluency)


def normalise_dev(record: Record) -> Record:
    """A dev record is scored as it was written, unless it is Traditional."""
    if record.corpus in TAIWANESE or is_traditional(record.source):
        return normalise(record)
    source, *references = (_SPACE.sub(" ", text).strip() for text in (record.source, *record.references))
    return record._replace(source=source, references=tuple(references))


def is_traditional(text: str) -> bool:
    """Whether more of the characters belong to Traditional script alone than to Simplified alone."""
    traditional = _traditional_only().intersection(text)
    return bool(traditional) and len(traditional) > len(_simplified_only().intersection(text))


def _tidy(text: str) -> str:
    """Keep a space only between Latin words, which also undoes word segmentation."""
    if " " not in text and text.isprintable():
        return text
    return _NEEDLESS_SPACE.sub("", _SPACE.sub(" ", _INVISIBLE.sub("", text)))


def _mainland_forms(text: str) -> str:
    text = text.translate(_TAIWANESE_FORMS).replace("甚么", "什么").replace("瞭解", "了解")
    return _ZHE.sub(lambda match: "着" if match[1] else match[0], text)


def _characters_in(encoding: str) -> frozenset[str]:
    common = "".join(map(chr, range(0x4E00, 0xA000)))
    return frozenset(common.encode(encoding, "ignore").decode(encoding))


@cache
def _character_table() -> dict[int, str]:
    """The characters that can be converted one by one, since Simplified text has no use for them."""
    simplified = _characters_in("gb2312") - {"後"}
    converted = ((c, to_simplified(c)) for c in map(chr, range(0x4E00, 0xA000)) if c not in simplified)
    return {ord(old): new for old, new in converted if new in simplified}


@cache
def _traditional_only() -> frozenset[str]:
    return frozenset(map(chr, _character_table()))


@cache
def _simplified_only() -> frozenset[str]:
    return _characters_in("gb2312") - _characters_in("big5")
