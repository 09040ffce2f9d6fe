// Which screen is shown, and keeping it in step with the work.

import { byId } from "./dom.js";
import { Essay } from "./essay.js";
import { drawPanel } from "./panel.js";
import { goTo, isOwn, shown } from "./review.js";
import { MOST_BYTES, MOST_CHARACTERS } from "./server.js";
import { locale, save, state, tell, words } from "./state.js";

const WORDED = { words: "textContent", label: "ariaLabel", tip: "title", placeholder: "placeholder" };

export let essay = null;

function drawWords() {
  document.documentElement.lang = locale() === "zh" ? "zh-CN" : locale();
  byId("language").lang = state.language === "zh" ? "en" : "zh-CN";
  for (const [name, property] of Object.entries(WORDED)) {
    for (const item of document.querySelectorAll(`[data-${name}]`)) item[property] = words(item.dataset[name]);
  }
  byId("small-print").textContent = words("smallPrint", MOST_CHARACTERS, MOST_BYTES);
  tell();
}

export const draftLength = () => [...state.work.draft].length;

export function drawDraft() {
  const { draft, earlier, left } = state.work;
  byId("resume").hidden = !left || draft !== earlier.text; // Going back would lose what has been typed since.
  byId("length").textContent = draft && words("length", draftLength());
  byId("length").classList.toggle("over", draftLength() > MOST_CHARACTERS);
}

function drawReview(review) {
  // The two scripts need different glyphs and punctuation.
  for (const item of document.querySelectorAll("#essay, #clause, .chinese")) item.lang = review.language ?? "";
  byId("back").hidden = Boolean(review.fileName);
  byId("close").hidden = !review.fileName;
  byId("accept-rest").hidden = state.work.isPractice;
  byId("file-name").textContent = review.fileName;
  essay = new Essay(review, (mark) => change(() => goTo(review, mark)));
  drawPanel(review);
  essay.update();
}

// Nothing of an essay stays in the document once its review is over.
function wipeReview() {
  essay = null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const item of document.querySelectorAll("#essay, #list, #card > *, #file-name, dialog p")) item.replaceChildren();
  for (const field of document.querySelectorAll("dialog textarea")) field.value = "";
}

export function draw() {
  const { draft, review, isPractice } = state.work;
  drawWords();
  byId("practice").checked = isPractice;
  byId("writing").hidden = Boolean(review);
  byId("reviewing").hidden = !review;
  if (byId("source").value !== draft) byId("source").value = draft;
  drawDraft();
  if (review) drawReview(review);
  else wipeReview();
}

function sayWhereWeAre() {
  const { review } = state.work;
  if (!review) return tell([], false);
  const { unread, leftOut, lostRemarks, language, history } = review;
  const found = review.marks.filter((mark) => !isOwn(mark));
  const messages = [
    unread && ["unread", unread],
    leftOut && ["leftOut", leftOut],
    lostRemarks && !history.length && ["lostRemarks", lostRemarks],
    !found.length && !unread && !leftOut && !history.length && [language ? "noErrors" : "noChinese"],
    found.length && !shown(review).some((mark) => mark.state === "open") && ["allDecided"],
  ];
  tell(messages.filter(Boolean), Boolean(unread));
}

// After a change of screen. The focus goes to the essay, where a stray Enter or Space decides nothing.
export function show() {
  sayWhereWeAre();
  byId("essay").scrollTop = 0;
  draw();
  byId(essay ? "essay" : "source").focus({ preventScroll: true });
}

// Changes the review. The focus follows the current mark, unless it is on a button that may be pressed again.
export function change(action) {
  const { review } = state.work;
  const pressed = document.activeElement?.closest("#reviewing button");
  getSelection().removeAllRanges();
  action(review);
  sayWhereWeAre();
  drawPanel(review);
  essay.update();
  if (!pressed) (essay.current ?? byId("essay")).focus({ preventScroll: true });
  else if (pressed.hidden) byId("essay").focus({ preventScroll: true });
  save();
}
