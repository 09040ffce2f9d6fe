// The user's own corrections and remarks. A correction takes the place of the marks under it, and remembers them.

import { addMark, advance, goTo, isOwn, joined, step } from "./review.js";

const isEmpty = ({ from, to }) => from === to;

// Of some pieces and what was typed for them, just the part that differs. Marks outside it stay as they are.
function narrowed(some, typed) {
  const units = some.flatMap((piece) => {
    let at = piece.from;
    return piece.mark ? [piece] : [...piece.text].map((text) => ({ from: at, to: (at += text.length), text }));
  });
  let [first, last, start, end] = [0, units.length, 0, typed.length];
  while (first < last && typed.startsWith(units[first].text, start)) start += units[first++].text.length;
  while (first < last && typed.slice(start, end).endsWith(units[last - 1].text)) end -= units[--last].text.length;
  if (units.slice(first, last).every(isEmpty)) {
    // Two insertions at one place would have no order, so this one takes in the others.
    while (first > 0 && isEmpty(units[first - 1])) start -= units[--first].text.length;
    while (last < units.length && isEmpty(units[last])) end += units[last++].text.length;
  }
  const from = units[first]?.from ?? units.at(-1).to;
  const marks = units.slice(first, last).flatMap(({ mark }) => mark ?? []);
  return { from, to: first < last ? units[last - 1].to : from, marks, replacement: typed.slice(start, end) };
}

// The model's marks that a mark stands for, with their states.
const modelsMarks = (review, mark) =>
  mark.kind === "correction" ? mark.covers.map(([id, state]) => [review.marks[id], state]) : [[mark, mark.state]];

// The changes of state that give a span a replacement.
function replacing(review, { from, to, marks, replacement }) {
  const covered = marks.flatMap((mark) => modelsMarks(review, mark));
  const away = marks.map((mark) => [mark, "gone"]);
  if (replacement === review.text.slice(from, to)) {
    return [...away, ...covered.map(([mark]) => [mark, "rejected"])];
  }
  const [only] = covered.length === 1 ? covered[0] : [];
  if (only?.from === from && only.to === to && only.replacement === replacement) return [...away, [only, "accepted"]];
  const covers = covered.map(([mark, state]) => [mark.id, state]);
  return [...away, [addMark(review, { kind: "correction", from, to, replacement, covers }), "accepted"]];
}

// The changes of state that make some pieces read as typed. `mark` is given if they are that mark's own.
function correcting(review, some, typed, mark) {
  const isUnchanged = typed === joined(some);
  if (!mark || mark.kind === "remark") return isUnchanged ? [] : replacing(review, narrowed(some, typed));
  if (isUnchanged && mark.kind === "correction") return [];
  return replacing(review, { from: mark.from, to: mark.to, marks: [mark], replacement: typed });
}

function remarking(review, some, remark, mark) {
  const earlier = mark?.kind === "remark" ? [[mark, "gone"]] : [];
  if (earlier.length && remark === mark.remark) return [];
  if (!remark) return earlier;
  return [...earlier, [addMark(review, { kind: "remark", from: some[0].from, to: some.at(-1).to, remark }), "accepted"]];
}

// Makes some pieces read as `typed`, and remarks on them, as one step. They are a selection, or those of `mark`.
export function amend(review, some, typed, remark, mark = null) {
  if (mark?.kind === "hint" && typed === mark.original && !remark) return;
  const changes = [...correcting(review, some, typed, mark), ...remarking(review, some, remark, mark)];
  if (!changes.length) return;
  step(review, changes);
  const [made] = changes.find(([, state]) => state !== "gone") ?? changes[0];
  goTo(review, made);
  if (mark && !isOwn(mark)) advance(review);
}

// Takes a correction or a remark away. The model's marks under it come back.
export function remove(review, mark) {
  const restored = mark.kind === "correction" ? modelsMarks(review, mark) : [];
  step(review, [[mark, "gone"], ...restored]);
  goTo(review, restored[0]?.[0] ?? mark);
}
