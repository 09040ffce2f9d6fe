// Seeded random corrections, remarks and removals. It gives how many corrections it checked, and the first faults.
async () => {
  const { amend, remove } = await import("./own.js");
  const { decide, inline, isOwn, joined, pieces, piecesOf, result, shown, startReview, undo } = await import("./review.js");
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const some = (most) => Array.from({ length: below(most + 1) }, () => "甲乙丙"[below(3)]).join("");
  const text = "甲乙丙甲乙丙甲乙丙甲乙丙";
  const edits = [[0, 0, "乙"], [2, 3, ""], [5, 5, "甲"], [7, 9, "丙乙"], [12, 12, "甲"]].map(([start, end, replacement]) =>
    ({ start, end, replacement, original: text.slice(start, end) }));
  const faults = [];
  let checked = 0;
  for (let round = 0; round < 400; round++) {
    const review = startReview({ text, edits, hints: [{ start: 10, end: 11, original: "乙" }] });
    for (let i = 0; i < 12; i++) {
      const mark = shown(review)[below(shown(review).length)];
      const from = below(text.length);
      const chosen = below(2) && mark.kind !== "remark" ? mark : null;
      const span = chosen ? piecesOf(review, mark) : pieces(review, { from, to: from + 1 + below(text.length - from) });
      if (below(3) === 0) isOwn(mark) ? remove(review, mark) : decide(review, [mark], "accepted");
      else {
        // The text on each side of the span, from the marks' own offsets.
        const [marks, own] = [inline(review), span.flatMap((piece) => piece.mark ?? [])];
        const read = (start, end, within) => within.reduceRight((all, m) => all.slice(0, m.from - start) +
          (m.state === "accepted" ? (m.replacement ?? m.original) : m.original) + all.slice(m.to - start), text.slice(start, end));
        const [start, end] = [span[0].from, span.at(-1).to];
        const before = marks.filter((m, k) => (own.length ? k < marks.indexOf(own[0]) : m.to <= start));
        const after = marks.filter((m) => !own.includes(m) && !before.includes(m));
        const typed = below(2) ? some(3) : joined(span).slice(0, below(4)) + some(2) + joined(span).slice(below(6));
        const expected = read(0, start, before) + typed + read(end, text.length, after);
        amend(review, span, typed, some(1), chosen);
        checked++;
        if (result(review) !== expected) faults.push([round, i, result(review), expected]);
      }
      if (inline(review).some((m, k, all) => k && all[k - 1].to > m.from)) faults.push([round, i, "overlap"]);
    }
    while (review.history.length) undo(review);
    if (result(review) !== text || shown(review).map((m) => m.state[0]).join("") !== "oooooo") faults.push([round, "undo"]);
  }
  return [checked, faults.slice(0, 3)];
}
