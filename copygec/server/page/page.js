// What each button and key does.

import { copy } from "./copying.js";
import { openEditor, openExercise, reveal } from "./dialogs.js";
import { byId } from "./dom.js";
import { check, resume, rewrite } from "./draft.js";
import { closeFile, download } from "./files.js";
import { remove } from "./own.js";
import { currentMark, decide, isOwn, move, ofKind, undo } from "./review.js";
import { change, draw, essay, show } from "./screen.js";
import { moveSelection, movesSelection, selectedRange, selectedSpan, startSelecting } from "./selection.js";
import { noWork, save, say, state, words } from "./state.js";
import { forgetWork, saveLanguage } from "./storage.js";
import { abandon, request } from "./waiting.js";

const otherTabs = new BroadcastChannel("copygec");

async function forget() {
  abandon();
  state.work = noWork();
  show();
  await forgetWork();
  say("cleared");
}

// It always asks, since this tab can't tell what the others hold.
function clear() {
  if (!confirm(words("confirmClear"))) return;
  otherTabs.postMessage("clear");
  forget();
}

function switchLanguage() {
  state.language = state.language === "zh" ? "en" : "zh";
  saveLanguage(state.language);
  draw();
}

function switchPractice() {
  state.work.isPractice = byId("practice").checked;
  draw();
  save();
}

function reject(review) {
  const mark = currentMark(review);
  if (isOwn(mark)) remove(review, mark);
  else decide(review, [mark], "rejected");
}

// A tap can end the selection before the button under the finger hears of it.
let selectedAtPress = null;
document.addEventListener("pointerdown", () => (selectedAtPress = essay && selectedSpan(essay)));
const selected = (event) => selectedSpan(essay) ?? (event.detail ? selectedAtPress : null);

function add(event) {
  if (selected(event)) return openEditor(selected(event));
  startSelecting(essay);
  say(matchMedia("(hover: none)").matches ? "selectByTouch" : "selectByKeys");
}

const ACTIONS = {
  check,
  copy,
  clear,
  download,
  add,
  resume,
  back: rewrite,
  close: closeFile,
  language: switchLanguage,
  practice: switchPractice,
  open: () => byId("file").click(),
  cancel: () => request?.abort(),
  accept: () => change((review) => decide(review, [currentMark(review)], "accepted")),
  reject: () => change(reject),
  change: (event) => openEditor(selected(event)),
  try: openExercise,
  reveal: () => change(reveal),
  undo: () => change(undo),
  previous: () => change((review) => move(review, -1)),
  next: () => change((review) => move(review, 1)),
  "accept-rest": () => change((review) => decide(review, ofKind(review, "edit", "open"), "accepted")),
};
const KEYS = {
  a: "accept", r: "reject", e: "change", s: "add", t: "try", o: "reveal", u: "undo", arrowleft: "previous", arrowright: "next",
};

// A key does nothing that its button couldn't.
function press(id, event) {
  if (!byId(id).hidden && byId(id).getAttribute("aria-disabled") !== "true") ACTIONS[id](event);
}

function buttonFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (key === "Escape") return request && "cancel";
  if (!essay) return key === "Enter" && (ctrlKey || metaKey) && "check";
  if ((ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === "z") return "undo";
  if (ctrlKey || metaKey || altKey) return null;
  if (selectedRange() && (key.toLowerCase() === "e" || (key === "Enter" && byId("essay").contains(target)))) return "add";
  if (key === "Enter" && target === essay.current) return byId("try").hidden ? "accept" : "try";
  return KEYS[key.toLowerCase()];
}

function selectByKey(event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (!essay || ctrlKey || metaKey || altKey) return false;
  if (selectedRange() && movesSelection(key)) moveSelection(event);
  else if (selectedRange() && key === "Escape") change(() => {});
  else if (shiftKey && movesSelection(key)) press("add", event);
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  // A key that is held down may move, but it decides only once.
  if (event.repeat && ["enter", "a", "r"].includes(event.key.toLowerCase()) && !event.target.matches("textarea")) {
    return event.preventDefault();
  }
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  if (selectByKey(event)) return event.preventDefault();
  const id = buttonFor(event);
  if (!id) return;
  event.preventDefault();
  press(id, event);
});

// The second click of a double one may land on a button that the first has only just put there.
let lastClicked = null;
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (button && event.detail > 1 && button !== lastClicked) event.stopPropagation();
    else lastClicked = button;
  },
  { capture: true },
);

for (const id of Object.keys(ACTIONS)) byId(id).addEventListener("click", (event) => press(id, event));
otherTabs.addEventListener("message", forget);
show();
