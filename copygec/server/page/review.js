// A review is plain data, so that it can be saved: a text, its marks, and what was decided about each.
//
// A mark covers text.slice(from, to). Its kind is the model's "edit" or "hint", or the user's "correction" or
// "remark". Its state is "open", "accepted", "rejected" or "gone". No mark is ever deleted, so its id is its index,
// and every step can be undone by restoring states. Of the marks that aren't gone, only remarks overlap others.

export function startReview({ text, language, edits, hints, unread, leftOut }, fileName = null) {
  // The server counts code points, and JavaScript counts UTF-16 units.
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  const as = (kind) => ({ start, end, ...rest }) => ({ ...rest, kind, from: offsets[start], to: offsets[end] });
  const found = [...edits.map(as("edit")), ...hints.map(as("hint"))].sort(byPlace);
  const marks = found.map((mark, id) => ({ ...mark, id, state: "open" }));
  return { text, language, unread, leftOut, fileName, marks, current: 0, history: [], isDownloaded: false };
}

// Reading

const byPlace = (a, b) => a.from - b.from || a.to - b.to;

export const shown = (review) => review.marks.filter((mark) => mark.state !== "gone").sort(byPlace);

export const inline = (review) => shown(review).filter((mark) => mark.kind !== "remark");

export const ofKind = (review, kind, ...states) =>
  shown(review).filter((mark) => mark.kind === kind && (!states.length || states.includes(mark.state)));

export const currentMark = ({ marks, current }) => (marks[current]?.state === "gone" ? undefined : marks[current]);

export const isOwn = (mark) => mark.kind === "correction" || mark.kind === "remark";

export const isMade = (mark) => mark.state === "accepted" && "replacement" in mark;

const outcome = (mark) => (isMade(mark) ? mark.replacement : mark.original);

// A span as it now reads, in pieces: each mark that it meets, whole, and the text between them. An insertion at
// either end is part of it.
export function pieces(review, span = { from: 0, to: review.text.length }) {
  const marks = inline(review);
  const around = (offset) => marks.find((mark) => mark.from < offset && offset < mark.to);
  const [from, to] = [around(span.from)?.from ?? span.from, around(span.to)?.to ?? span.to];
  const found = [];
  let done = from;
  const addPlain = (end) => end > done && found.push({ from: done, to: end, text: review.text.slice(done, end) });
  for (const mark of marks.filter((mark) => mark.from >= from && mark.to <= to)) {
    addPlain(mark.from);
    found.push({ from: mark.from, to: mark.to, text: outcome(mark), mark });
    done = mark.to;
  }
  addPlain(to);
  return found;
}

// The same for one mark, without the insertions that border on it.
export const piecesOf = (review, mark) =>
  mark.kind === "remark" ? pieces(review, mark) : [{ from: mark.from, to: mark.to, text: outcome(mark), mark }];

export const joined = (some) => some.map(({ text }) => text).join("");

export const result = (review) => joined(pieces(review));

// Where a place in the text that is inside no mark lies in the result.
export const inResult = (review, offset) =>
  joined(pieces(review, { from: 0, to: offset }).filter(({ from }) => from < offset)).length;

// Changing

// A new mark of the user's, which is gone until a step accepts it.
export function addMark(review, fields) {
  const mark = { ...fields, original: review.text.slice(fields.from, fields.to), id: review.marks.length, state: "gone" };
  review.marks.push(mark);
  return mark;
}

// Gives some marks new states, as one step. `changes` are pairs of a mark and a state.
export function step(review, changes) {
  const real = [...new Map(changes)].filter(([mark, state]) => mark.state !== state);
  if (!real.length) return;
  review.history.push(real.map(([mark]) => [mark.id, mark.state]));
  for (const [mark, state] of real) mark.state = state;
  review.isDownloaded = false;
}

// Goes to the next open mark, if there is one.
export function advance(review) {
  const here = review.marks[review.current];
  const open = shown(review).filter((mark) => mark.state === "open");
  goTo(review, open.find((mark) => byPlace(mark, here) >= 0) ?? open[0] ?? here);
}

// Goes to a mark or, if it is gone, to its neighbour.
export function goTo(review, mark) {
  const marks = shown(review);
  const near = mark.state === "gone" ? (marks.find((other) => other.to >= mark.from) ?? marks.at(-1)) : mark;
  review.current = (near ?? mark).id;
}

export function move(review, by) {
  const marks = shown(review);
  review.current = marks.at((marks.indexOf(currentMark(review)) + by) % marks.length).id;
}

export function decide(review, marks, state) {
  step(review, marks.map((mark) => [mark, state]));
  advance(review);
}

export function undo(review) {
  const earlier = review.history.pop();
  if (!earlier) return;
  for (const [id, state] of earlier) review.marks[id].state = state;
  review.isDownloaded = false;
  const [id] = earlier.find(([, state]) => state !== "gone") ?? earlier[0];
  goTo(review, review.marks[id]);
}
