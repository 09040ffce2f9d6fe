// A review is plain data, so that it can be saved: a text, its edits, and what was decided about each.

export function startReview({ text, language, edits, unread, leftOut = 0 }, fileName = null) {
  // The server counts code points, and JavaScript counts UTF-16 units.
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  const placed = edits.map((edit) => ({ ...edit, from: offsets[edit.start], to: offsets[edit.end], state: "open" }));
  return { text, language, unread, leftOut, fileName, edits: placed, current: 0, history: [] };
}

export const withState = (review, state) => review.edits.filter((edit) => edit.state === state);

// The text as a list: what lies between the edits, and whatever `show` makes of each edit.
export function weave({ text, edits }, show) {
  const parts = edits.flatMap((edit, i) => [text.slice(edits[i - 1]?.to ?? 0, edit.from), show(edit, i)]);
  return [...parts, text.slice(edits.at(-1)?.to ?? 0)];
}

export const outcome = (edit) => (edit.state === "accepted" ? edit.replacement : edit.original);

export const result = (review) => weave(review, outcome).join("");

// Decides some edits as one step, and moves on to the next open one.
export function decide(review, chosen, state) {
  const { edits, current } = review;
  const changing = new Set(chosen.filter((edit) => edit.state !== state));
  const earlier = edits.flatMap((edit, i) => (changing.has(edit) ? [[i, edit.state]] : []));
  if (earlier.length) review.history.push(earlier);
  for (const edit of changing) edit.state = state;
  const next = [...edits.slice(current), ...edits].find((edit) => edit.state === "open");
  if (next) review.current = edits.indexOf(next);
}

export function undo(review) {
  const earlier = review.history.pop();
  if (!earlier) return;
  for (const [i, state] of earlier) review.edits[i].state = state;
  review.current = earlier[0][0];
}
