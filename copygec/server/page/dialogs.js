// The two dialogs: the user's own correction or remark, and a learner's attempt at a fix.

import { clueOf, inClause, sidesOf, span, titleOf } from "./describing.js";
import { byId } from "./dom.js";
import { amend } from "./own.js";
import { contextFor, editsMade, exerciseFor } from "./practice.js";
import { currentMark, joined, pieces, piecesOf, step } from "./review.js";
import { change } from "./screen.js";
import { say, state, words } from "./state.js";

// Closes a dialog and changes the review. The focus goes to the essay, so that a second Enter decides nothing.
function finish(dialog, action) {
  byId(dialog).close();
  change(action);
  byId("essay").focus({ preventScroll: true });
}

// For a selected span or, without one, for the current mark.
export function openEditor(selected) {
  const { review } = state.work;
  const mark = selected ? null : currentMark(review);
  const some = mark ? piecesOf(review, mark) : pieces(review, selected);
  if (!some.length) some.push({ from: mark.from, to: mark.to, text: "" }); // A remark on a gap.
  const place = { from: some[0].from, to: some.at(-1).to };
  const isChange = mark && "replacement" in mark;
  byId("editor-clause").replaceChildren(...inClause(place, isChange ? sidesOf(mark) : [span("place", joined(some))], 12));
  byId("correction").value = isChange && mark.state !== "rejected" ? mark.replacement : joined(some);
  byId("remark").value = mark?.remark ?? "";
  byId("save").onclick = () => finish("editor", () => amend(review, some, byId("correction").value, byId("remark").value.trim(), mark));
  byId("editor").showModal();
  // A word is there to be typed over, and a longer passage to be changed in places.
  const field = byId(mark?.kind === "remark" ? "remark" : "correction");
  field.focus();
  field.setSelectionRange(mark && mark.kind !== "remark" ? 0 : field.value.length, field.value.length);
}

export const reveal = (review) => (currentMark(review).isSeen = true);

export function openExercise() {
  const { review } = state.work;
  const edit = currentMark(review);
  const clause = exerciseFor(review, edit);
  const attempt = byId("attempt");
  const drawVerdict = (key) => {
    byId("verdict").textContent = key ? words(key) : "";
    byId("keep-mine").hidden = key !== "differs";
  };
  byId("exercise-title").textContent = titleOf(edit);
  byId("exercise-clause").replaceChildren(
    ...contextFor(review, edit).flatMap(({ text, mark }) => (mark === edit ? sidesOf(edit) : text)),
  );
  const { wrong, right } = clueOf(edit);
  byId("example").textContent = wrong ? words("exampleInLines", wrong, right) : "";
  attempt.value = joined(clause);
  attempt.oninput = () => drawVerdict();
  drawVerdict();

  byId("compare").onclick = () => {
    const made = editsMade(clause, edit, attempt.value);
    if (!made) return drawVerdict(attempt.value === joined(clause) ? "unchanged" : "differs");
    finish("exercise", () => step(review, made.map((mark) => [mark, "accepted"])));
    say("matches");
  };
  byId("give-up").onclick = () => finish("exercise", reveal);
  byId("keep-mine").onclick = () =>
    finish("exercise", () => {
      const earlier = review.marks.length;
      amend(review, clause, attempt.value, "");
      for (const mark of review.marks.slice(earlier)) mark.isLearners = true;
    });
  byId("exercise").showModal();
  const caret = joined(clause.slice(0, clause.findIndex(({ mark }) => mark === edit) + 1)).length;
  attempt.focus();
  attempt.setSelectionRange(caret, caret);
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".dismiss").addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    // An input method takes Enter for itself. Safari shows that only by the code 229.
    const isTyping = event.isComposing || event.keyCode === 229 || event.shiftKey;
    if (event.key !== "Enter" || isTyping || !event.target.matches("textarea")) return;
    event.preventDefault();
    dialog.querySelector(".primary").click();
  });
}
