"""The evidence on a candidate edit, with one function for each signal.

A stored judge knows a signal by its function's name. So a released signal keeps its meaning for good, and a
new idea gets a new name.
"""

import math
from statistics import fmean

from copygec.correction.candidates.candidate import Candidate
from copygec.correction.decision import meaning, setting
from copygec.correction.decision.signals import Signals, clipped, logit, surprise
from copygec.correction.search.reading import Reading
from copygec.grammar.fix import Fix
from copygec.grammar.recognising import breaking_rule
from copygec.grammar.slips import look_alike
from copygec.text.readings import sounds
from copygec.text.words import count, log_probability

FIRST: Signals[Candidate] = Signals()  # One reading of the sentence gives these.
CLOSER: Signals[Candidate] = Signals()  # These take the masked look and the rereading.
_NEAR = 4  # Characters.


def _place(c: Candidate, margin: int = 0) -> slice:
    """In the first reading. An insertion has the character after it."""
    return slice(max(0, c.edit.start - c.early - margin), max(c.edit.end, c.edit.start + 1) + margin)


def _new_place(c: Candidate, margin: int = 0) -> slice:
    """In the rereading: the new characters and the next."""
    return slice(max(0, len(c.before) - margin), len(c.before) + len(c.edit.replacement) + 1 + margin)


def _reread(c: Candidate) -> Reading:
    assert c.reread
    return c.reread


# The decoder and the token labeller.


@FIRST
def decoder(c: Candidate) -> float:
    return logit(c.edit.confidence)


@FIRST
def decoder_each(c: Candidate) -> float:
    """For each character, since a long edit's probability is a product of many."""
    return logit(c.edit.confidence ** (1 / (1 + len(c.edit.replacement))))


@FIRST
def opening(c: Candidate) -> float:
    """The probability of the edit's first character."""
    rivals = c.reading.rivals.get(c.edit.start, {})
    return logit(max(rivals.get((c.edit.replacement + c.after)[:1], 0), c.edit.confidence))


@FIRST
def doubt(c: Candidate) -> float:
    return -logit(min(c.reading.kept[_place(c)]))


@FIRST
def doubt_before(c: Candidate) -> float:
    return surprise(c.reading.kept[: _place(c).start][-_NEAR:])


@FIRST
def doubt_after(c: Candidate) -> float:
    return surprise(c.reading.kept[_place(c).stop :][:_NEAR])


@FIRST
def labeller(c: Candidate) -> float:
    return logit(max(c.reading.wrong[_place(c)]))


@FIRST
def labeller_mean(c: Candidate) -> float:
    return logit(fmean(c.reading.wrong[_place(c)]))


@FIRST
def leads_on(c: Candidate) -> float:
    return c.leads_on


# The rest of the sentence.


@FIRST
def sentence_doubt(c: Candidate) -> float:
    return setting.doubt_elsewhere(c.reading, _place(c, 2))


@FIRST
def sentence_label(c: Candidate) -> float:
    return setting.label_elsewhere(c.reading, _place(c, 2))


@FIRST
def length(c: Candidate) -> float:
    return setting.length(c.source)


@FIRST
def plainness(c: Candidate) -> float:
    return setting.plainness(c.source)


@FIRST
def short(c: Candidate) -> float:
    """A textbook's sentence, of under 20 characters."""
    return max(0, math.log(20 / len(c.source)))


@FIRST
def formality(c: Candidate) -> float:
    return setting.formality(c.source)


@FIRST
def foreign(c: Candidate) -> float:
    return setting.foreign(c.source)


# The kind of edit.


@FIRST
def deletes(c: Candidate) -> float:
    return c.edit.type == "R"


@FIRST
def inserts(c: Candidate) -> float:
    return c.edit.type == "M"


@FIRST
def moves(c: Candidate) -> float:
    return c.edit.type == "W"


@FIRST
def uneven(c: Candidate) -> float:
    return c.edit.type == "S" and len(c.edit.original) != len(c.edit.replacement)


@FIRST
def size(c: Candidate) -> float:
    return math.log(max(len(c.edit.original), len(c.edit.replacement)))


@FIRST
def sounds_alike(c: Candidate) -> float:
    old, new = c.edit.original, c.edit.replacement
    return len(old) == len(new) and all(sounds(a) & sounds(b) for a, b in zip(old, new, strict=True))


@FIRST
def looks_alike(c: Candidate) -> float:
    return c.swaps_one and look_alike(c.edit.original, c.edit.replacement)


@FIRST
def swaps_de(c: Candidate) -> float:
    return c.edit.type == "S" and set(c.edit.original + c.edit.replacement) <= set("的地得")


@FIRST
def swaps_pronoun(c: Candidate) -> float:
    return c.edit.type == "S" and set(c.edit.original + c.edit.replacement) <= set("他她它")


@FIRST
def only_de(c: Candidate) -> float:
    return c.edit.original + c.edit.replacement == "的"


@FIRST
def only_le(c: Candidate) -> float:
    return c.edit.original + c.edit.replacement == "了"


@FIRST
def only_grammar(c: Candidate) -> float:
    return not meaning.content(c.edit.original + c.edit.replacement)


FIRST(meaning.adds_word)
FIRST(meaning.is_repeat)


@FIRST
def known_error(c: Candidate) -> float:
    """The table of grammar points makes this very error, and the more often the better."""
    rule = breaking_rule(Fix(c.source, c.edit))
    return math.log1p(rule.weight) if rule else 0


# The dictionary.


@FIRST
def mends_idiom(c: Candidate) -> float:
    return c.mends_idiom


def _word_gain(c: Candidate) -> float:
    old, new = (sum(map(log_probability, words)) for words in c.words)
    return clipped(new - old, 15)


@FIRST
def respelling_gain(c: Candidate) -> float:
    """How much commoner the new words are."""
    return _word_gain(c) if len(c.edit.original) == len(c.edit.replacement) else 0


@FIRST
def rewording_gain(c: Candidate) -> float:
    return _word_gain(c) if len(c.edit.original) != len(c.edit.replacement) else 0


@FIRST
def makes_word(c: Candidate) -> float:
    old, new = c.words
    return c.edit.type == "S" and len(new) < len(old)


@FIRST
def rarest_old(c: Candidate) -> float:
    return min((math.log1p(count(word)) for word in c.words[0]), default=12)


@FIRST
def rarest_new(c: Candidate) -> float:
    return min((math.log1p(count(word)) for word in c.words[1]), default=12)


# Rereading the mended text.


@CLOSER
def reread_doubt(c: Candidate) -> float:
    return -logit(min(_reread(c).kept[_new_place(c)]))


@CLOSER
def reread_doubt_near(c: Candidate) -> float:
    return math.log(surprise(_reread(c).kept[_new_place(c, _NEAR)]) + 0.02)


@CLOSER
def reread_label(c: Candidate) -> float:
    return logit(max(_reread(c).wrong[_new_place(c)]))


@CLOSER
def doubt_relief(c: Candidate) -> float:
    before, after = c.reading.kept[_place(c, _NEAR)], _reread(c).kept[_new_place(c, _NEAR)]
    return clipped(surprise(before) - surprise(after), 5)


@CLOSER
def label_relief(c: Candidate) -> float:
    return sum(c.reading.wrong[_place(c, _NEAR)]) - sum(_reread(c).wrong[_new_place(c, _NEAR)])


@CLOSER
def reverts(c: Candidate) -> float:
    """The decoder would as soon change it back."""
    return logit(_reread(c).rivals.get(len(c.before), {}).get((c.edit.original + c.after)[:1], 0.002))


# BERT behind a mask.


@CLOSER
def masked(c: Candidate) -> float:
    return c.masked is not None


@CLOSER
def mask_lead(c: Candidate) -> float:
    return clipped(c.masked[c.edit.replacement] - c.masked[c.edit.original], 12) if c.masked else 0


@CLOSER
def mask_new(c: Candidate) -> float:
    return clipped(c.masked[c.edit.replacement], 10) if c.masked else 0


@CLOSER
def mask_gap(c: Candidate) -> float:
    return clipped(c.gap, 8)


# A judge weighs these products as well. "native" is its own estimate that a native writer wrote the sentence.
FIRST.products = [
    "decoder*length",
    "decoder*sentence_doubt",
    "decoder_each*mends_idiom",
    "doubt_before*deletes",
    "doubt_before*short",
    "foreign*sounds_alike",
    "known_error*length",
    "native",
    "native*decoder",
    "native*deletes",
    "native*inserts",
    "native*known_error",
    "native*only_grammar",
    "native*sounds_alike",
    "native*swaps_de",
]
CLOSER.products = [
    "doubt_relief*doubt_before",
    "label_relief*length",
    "label_relief*native",
    "mask_lead*known_error",
    "mask_lead*native",
    "mask_lead*sounds_alike",
    "mask_new*labeller_mean",
    "mask_new*native",
    "mask_new*only_grammar",
    "reread_label*moves",
]
