// The typed text: checking it, and coming back to rewrite it.

import { byId } from "./dom.js";
import { currentMark, inResult, piecesOf, startReview } from "./review.js";
import { recall, remember } from "./rewriting.js";
import { draftLength, drawDraft, show } from "./screen.js";
import { MOST_CHARACTERS, checkText } from "./server.js";
import { fail, save, say, state, tell } from "./state.js";
import { abandon, ask, request } from "./waiting.js";

const source = byId("source");

export function check() {
  const { work } = state;
  if (!work.draft.trim()) return say("empty");
  if (draftLength() > MOST_CHARACTERS) return fail("tooLong", draftLength(), MOST_CHARACTERS);
  return ask(async (signal) => {
    work.review = startReview(await checkText(work.draft, signal));
    work.earlier = recall(work.review, work.earlier);
    work.left = null;
    show();
    save();
  });
}

// Browsers don't all scroll to a caret that a script has set, so its depth is measured with the text cut short there.
function putCaret(offset) {
  const { value } = source;
  source.value = value.slice(0, offset);
  const depth = source.scrollHeight > source.clientHeight ? source.scrollHeight - source.clientHeight / 2 : 0;
  source.value = value;
  source.setSelectionRange(offset, offset);
  source.scrollTop = depth;
}

export function rewrite() {
  const { work } = state;
  const { review } = work;
  const mark = currentMark(review);
  abandon();
  work.left = { review, earlier: work.earlier };
  work.earlier = remember(review, work.earlier);
  Object.assign(work, { draft: work.earlier.text, review: null });
  show();
  if (mark) putCaret(inResult(review, piecesOf(review, mark)[0]?.from ?? mark.from));
  save();
}

// Undoes `rewrite`, which turns every accepted change into plain text.
export function resume() {
  abandon();
  Object.assign(state.work, state.work.left, { left: null });
  show();
  save();
}

source.addEventListener("input", () => {
  state.work.draft = source.value;
  drawDraft();
  if (!request) tell([], false);
  save();
});
