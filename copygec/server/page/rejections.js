// Rejections outlast a rewrite. Offsets don't, so each is remembered by the text around it.

import { outcome, result } from "./review.js";

const CONTEXT = 200;
const ENOUGH_CONTEXT = 6; // Characters in common that identify an edit whose own sentence was changed.
const SENTENCE_END = /[。！？!?\n]/;

function surroundings(text, from, to) {
  const [before, after] = [text.slice(Math.max(0, from - CONTEXT), from), text.slice(to, to + CONTEXT)];
  const sentence = before.split(SENTENCE_END).at(-1) + text.slice(from, to) + after.split(SENTENCE_END)[0];
  return { before, after, sentence };
}

// The review's rejections, as they stand in its result.
export function rememberRejections(review) {
  const text = result(review);
  const rejections = [];
  let shift = 0;
  for (const edit of review.edits) {
    const { original, replacement, from, to } = edit;
    if (edit.state === "rejected") {
      rejections.push({ original, replacement, ...surroundings(text, from + shift, to + shift) });
    }
    shift += outcome(edit).length - original.length;
  }
  return rejections;
}

function sharedContext(a, b) {
  let [left, right] = [0, 0];
  while (left < a.before.length && a.before.at(-left - 1) === b.before.at(-left - 1)) left++;
  while (right < a.after.length && a.after[right] === b.after[right]) right++;
  return left + right;
}

// Rejects the edits that were rejected before, one for each. Returns the rejections that may yet come up again.
export function reapplyRejections(review, rejections) {
  const pairs = [];
  for (const edit of rejections.length ? review.edits : []) {
    const here = surroundings(review.text, edit.from, edit.to);
    for (const rejection of rejections) {
      if (rejection.original !== edit.original || rejection.replacement !== edit.replacement) continue;
      const shared = sharedContext(here, rejection);
      if (shared >= ENOUGH_CONTEXT || here.sentence === rejection.sentence) pairs.push({ edit, rejection, shared });
    }
  }
  const unused = new Set(rejections);
  for (const { edit, rejection } of pairs.sort((a, b) => b.shared - a.shared)) {
    if (edit.state === "open" && unused.delete(rejection)) edit.state = "rejected";
  }
  review.current = Math.max(0, review.edits.findIndex((edit) => edit.state === "open"));
  return [...unused].filter(({ sentence }) => review.text.includes(sentence));
}
