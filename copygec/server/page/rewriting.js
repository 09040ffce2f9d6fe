// Rejections and remarks outlast a rewrite of their essay. Offsets don't, so each is remembered by the text around it.

import { addMark, inResult, joined, ofKind, pieces, piecesOf, shown } from "./review.js";

const CONTEXT = 200;
const ENOUGH_CONTEXT = 6; // Characters in common that identify a place whose own sentence was changed.
const SAME_ESSAY = 0.6; // It lets an essay double in length, or have a fifth of its characters changed.
const SENTENCE_END = /[。！？!?\n]/;

function surroundings(text, { from, to }) {
  const [before, after] = [text.slice(Math.max(0, from - CONTEXT), from), text.slice(to, to + CONTEXT)];
  const sentence = before.split(SENTENCE_END).at(-1) + text.slice(from, to) + after.split(SENTENCE_END)[0];
  return { before, after, sentence };
}

// The review's result, with the rejections and remarks as they stand in it. `earlier` is what `recall` left.
export function remember(review, earlier) {
  const all = pieces(review);
  const text = joined(all);
  const rejections = [...(earlier?.rejections ?? [])];
  let from = 0;
  for (const { text: original, mark } of all) {
    const place = { from, to: (from += original.length) };
    if (mark?.state === "rejected") rejections.push({ original, replacement: mark.replacement, ...surroundings(text, place) });
  }
  const remarks = ofKind(review, "remark").map((mark) => {
    const some = piecesOf(review, mark);
    const [from, original] = [inResult(review, some[0]?.from ?? mark.from), joined(some)];
    return { original, remark: mark.remark, ...surroundings(text, { from, to: from + original.length }) };
  });
  return { text, rejections, remarks };
}

// The share of their pairs of neighbouring characters that two texts have in common (Dice's coefficient).
function likeness(a, b) {
  const pairs = (text) => Array.from({ length: text.length }, (_, i) => text.slice(i, i + 2));
  const unused = new Map();
  for (const pair of pairs(a)) unused.set(pair, (unused.get(pair) ?? 0) + 1);
  const shared = pairs(b).filter((pair) => unused.get(pair) > 0 && unused.set(pair, unused.get(pair) - 1));
  return (2 * shared.length) / (a.length + b.length);
}

// How many characters round a place in `text` are as remembered, or -1 if it doesn't seem the same place.
function fit(text, place, remembered) {
  const { before, after, sentence } = surroundings(text, place);
  let [left, right] = [0, 0];
  while (left < before.length && before.at(-left - 1) === remembered.before.at(-left - 1)) left++;
  while (right < after.length && after[right] === remembered.after[right]) right++;
  return left + right >= ENOUGH_CONTEXT || sentence === remembered.sentence ? left + right : -1;
}

const bestFirst = (found) => found.filter(({ shared }) => shared >= 0).sort((a, b) => b.shared - a.shared);

// Rejects one mark for each rejection. Returns the rejections that may yet come up again.
function rejectAgain({ text, marks }, rejections) {
  const pairs = marks.flatMap((mark) =>
    rejections
      .filter(({ original, replacement }) => original === mark.original && replacement === mark.replacement)
      .map((rejection) => ({ mark, rejection, shared: fit(text, mark, rejection) })),
  );
  const unused = new Set(rejections);
  for (const { mark, rejection } of bestFirst(pairs)) {
    if (mark.state === "open" && unused.delete(rejection)) mark.state = "rejected";
  }
  return [...unused].filter(({ sentence }) => text.includes(sentence));
}

// Returns whether the words that the remark was about are still there.
function remarkAgain(review, remembered) {
  const { original, remark } = remembered;
  const places = [];
  for (let from = 0; from <= review.text.length; from++) {
    if (review.text.startsWith(original, from)) places.push({ from, to: from + original.length });
  }
  const fits = places.map((place) => ({ place, shared: fit(review.text, place, remembered) }));
  const place = places.length === 1 ? places[0] : bestFirst(fits)[0]?.place;
  if (place) addMark(review, { kind: "remark", ...place, remark }).state = "accepted";
  return Boolean(place);
}

// Gives a new review what was remembered, if it is of the same essay. Returns what to go on remembering.
export function recall(review, earlier) {
  if (!earlier) return null;
  const isSame = likeness(earlier.text, review.text) >= SAME_ESSAY;
  const rejections = isSame ? rejectAgain(review, earlier.rejections) : [];
  review.lostRemarks = earlier.remarks.filter((remark) => !(isSame && remarkAgain(review, remark))).length;
  review.current = shown(review).find((mark) => mark.state === "open")?.id ?? 0;
  return { text: review.text, rejections, remarks: [] };
}
