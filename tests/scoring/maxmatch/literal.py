"""MaxMatch by its rules as they are stated, building every arc. It shares no code with copygec.

It stands in for the official scorer, which is GPL. `test_agreement.py` holds it against that scorer's counts.
"""

from collections import defaultdict, namedtuple
from functools import lru_cache
from itertools import product

Gold = namedtuple("Gold", "start end corrections")

STEP = 1000  # Weights are in thousandths.


def cheapest_steps(source, hypothesis, substitution):
    def ways_into(i, j):
        if i and j:
            yield (i - 1, j - 1), 0 if source[i - 1] == hypothesis[j - 1] else substitution
        if i:
            yield (i - 1, j), 1
        if j:
            yield (i, j - 1), 1

    cost = {}
    for i in range(len(source) + 1):
        for j in range(len(hypothesis) + 1):
            cost[i, j] = min((cost[u] + price for u, price in ways_into(i, j)), default=0)
    steps, wanted = [], {max(cost)}
    for v in reversed(cost):
        for u, price in ways_into(*v):
            if v in wanted and cost[u] + price == cost[v]:
                steps.append((u, v))
                wanted.add(u)
    return steps


@lru_cache(maxsize=1)  # Each annotator weighs the same arcs.
def all_arcs(source, hypothesis, max_unchanged):
    """The list of arcs, and each one's length and number of kept tokens."""
    listed = sorted(cheapest_steps(source, hypothesis, 1) + cheapest_steps(source, hypothesis, 2))
    arcs = {(u, v): (1, v == (u[0] + 1, u[1] + 1) and source[u[0]] == hypothesis[u[1]]) for u, v in listed}
    into, out_of = defaultdict(set), defaultdict(set)
    for u, v in arcs:
        into[v].add(u)
        out_of[u].add(v)
    for middle in sorted(into):
        for u, v in product(sorted(into[middle]), sorted(out_of[middle])):
            length, kept = (a + b for a, b in zip(arcs[u, middle], arcs[middle, v], strict=True))
            if kept <= max_unchanged and ((u, v) not in arcs or length < arcs[u, v][0]):
                arcs[u, v] = length, kept
                listed.append((u, v))
                into[v].add(u)
                out_of[u].add(v)
    return [arc for arc in listed if not arcs[arc][0] == arcs[arc][1] > 1], arcs


def weigh(listed, arcs, hypothesis, gold):
    weights = {arc: STEP * arcs[arc][0] for arc in listed}
    by_span = defaultdict(list)
    for u, v in sorted(listed):
        by_span[u[0], v[0]].append((u, v))
    for span, waiting in by_span.items():
        wanted = [edit.corrections for edit in gold if edit[:2] == span]
        side = 0
        while waiting:
            arc = u, v = waiting.pop(side)
            hits = [i for i, corrections in enumerate(wanted) if hypothesis[u[1] : v[1]] in corrections]
            if not hits:
                weights[arc] += arcs[arc][0] != arcs[arc][1]
                side = -1 - side
                continue
            weights[arc] = -STEP * len(listed)
            if span[0] == span[1]:
                wanted = wanted[: hits[-1]] if side else wanted[hits[0] + 1 :]
                while waiting and (waiting[-1][1] != u if side else waiting[0][0] != v):
                    weights[waiting.pop(side)] += 1
    return weights


def literal_proposals(source, hypothesis, gold, max_unchanged):
    listed, arcs = all_arcs(source, hypothesis, max_unchanged)
    weights = weigh(listed, arcs, hypothesis, gold)
    distance, before, settled = {(0, 0): 0}, {}, False
    while not settled:
        settled = True
        for u, v in listed:
            if u in distance and (v not in distance or distance[u] + weights[u, v] < distance[v]):
                distance[v], before[v], settled = distance[u] + weights[u, v], u, False
    proposals, v = [], (len(source), len(hypothesis))
    while v in before:
        u = before[v]
        if arcs[u, v][0] != arcs[u, v][1]:
            proposals.insert(0, (u[0], v[0], hypothesis[u[1] : v[1]]))
        v = u
    return proposals


def read_gold(text):
    """For each sentence, its tokens and each annotator's edits."""
    for block in text.strip().split("\n\n"):
        first, *lines = block.strip().split("\n")
        source, annotators = tuple(first.split()[1:]), {}
        for line in lines:
            span, kind, corrections, _, _, who = line.split("|||")
            start, end = map(int, span.split()[1:])
            edits = annotators.setdefault(int(who), [])
            if kind != "noop" and 0 <= start <= len(source) and 0 <= end <= len(source):
                texts = ("" if text == "-NONE-" else text for text in corrections.split("||"))
                edits.append(Gold(start, end, [tuple(text.split()) for text in texts]))
        yield source, annotators or {0: []}


def matches(proposals, gold):
    found = after = 0
    for start, end, correction in proposals:
        for index in range(after, len(gold)):
            if gold[index][:2] == (start, end) and correction in gold[index].corrections:
                found, after = found + 1, index + 1
    return found


def literal_counts(hypothesis, reference, beta=0.5, max_unchanged_words=2, ignore_whitespace_casing=False):
    """The correct, proposed and gold edits of two files."""
    lines = hypothesis.read_text("utf-8").removesuffix("\n").split("\n")
    totals = 0, 0, 0
    for line, (source, annotators) in zip(lines, read_gold(reference.read_text("utf-8")), strict=True):
        options = []
        for who, edits in annotators.items():
            proposals = literal_proposals(source, tuple(line.split()), edits, max_unchanged_words)
            if ignore_whitespace_casing:
                proposals = [
                    (start, end, text)
                    for start, end, text in proposals
                    if "".join(source[start:end]).lower() != "".join(text).lower()
                ]
            added = matches(proposals, edits), len(proposals), len(edits)
            correct, proposed, gold = counts = tuple(a + b for a, b in zip(totals, added, strict=True))
            weight = proposed + beta**2 * gold
            f = (1 + beta**2) * correct / weight if weight else 1.0
            options.append((f, correct, -weight, -who, counts))
        totals = max(options)[-1]
    return totals
