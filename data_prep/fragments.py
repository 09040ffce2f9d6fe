"""Finding the TOCFL sentences that CGED and SIGHAN repeat, cut at other places or partly corrected."""

from collections.abc import Iterable

from copygec.text.script import han_only
from data_prep.overlap import runs
from data_prep.records import SIGHAN, TAIWANESE, TOCFL, Pair

_RUN = 6


def repeated_sources(pairs: Iterable[Pair]) -> set[str]:
    """The sources of which at least half the runs of 6 Han characters are in a better or longer pair,
    and shorter ones that lie inside a sentence of TOCFL.

    Such a pair would teach that the errors it leaves in are right. TOCFL's own pairs all stay, and so do
    SIGHAN's corrections, since no other corpus has them.
    """
    related = [pair for pair in pairs if pair.corpus in TAIWANESE]
    related.sort(key=lambda pair: (TAIWANESE.index(pair.corpus), -len(pair.source)))
    seen: set[str] = set()
    repeated = set()
    essays = "\n".join(han_only(pair.source) for pair in related if pair.corpus == TOCFL)
    for source, target, corpus in related:
        han = han_only(source)
        own = set(runs(han, _RUN))
        protected = corpus == TOCFL or (corpus == SIGHAN and source != target)
        if not protected and (2 * len(own & seen) >= len(own) if own else han in essays):
            repeated.add(source)
        else:
            seen.update(own, runs(han_only(target), _RUN))
    return repeated
