// The page's state, and what each button and key does to it.

import { reapplyRejections, rememberRejections } from "./rejections.js";
import { decide, result, startReview, undo, withState } from "./review.js";
import { Failure, MOST_BYTES, MOST_CHARACTERS, checkFile, checkText, trackChanges } from "./server.js";
import { forgetWork, loadFile, loadLanguage, loadWork, saveFile, saveLanguage, saveWork } from "./storage.js";
import { View, byId, readable, setAvailable } from "./view.js";
import { words } from "./words.js";

const SLOW_AFTER_MS = 8000;
const source = byId("source");
const noWork = () => ({ draft: "", review: null, rejections: [] });
const otherTabs = new BroadcastChannel("copygec");

let work = loadWork() ?? noWork();
let language = loadLanguage() ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let fileBytes = null;
let view = null;
let request = null; // The AbortController of the request under way.
let status = { message: [], failed: false };

function say(message = [], failed = false) {
  status = { message, failed };
  byId("status").textContent = message.length ? words(language, ...message) : "";
  byId("status").classList.toggle("failed", failed);
}

const fail = (...message) => say(message, true);

function save() {
  if (!saveWork(work)) fail("notSaved");
}

// Drawing

function drawWords() {
  const [here, other] = language === "zh" ? ["zh-CN", "en"] : ["en", "zh-CN"];
  document.documentElement.lang = here;
  byId("language").lang = other;
  for (const item of document.querySelectorAll("[data-words]")) item.textContent = words(language, item.dataset.words);
  for (const item of document.querySelectorAll("[data-label]")) {
    item.ariaLabel = item.title = words(language, item.dataset.label);
  }
  byId("small-print").textContent = words(language, "smallPrint", MOST_CHARACTERS, MOST_BYTES);
  say(status.message, status.failed);
}

const draftLength = () => [...work.draft].length;

function drawLength() {
  byId("length").textContent = work.draft && words(language, "length", draftLength());
  byId("length").classList.toggle("over", draftLength() > MOST_CHARACTERS);
}

function drawWork() {
  const { draft, review } = work;
  byId("writing").hidden = Boolean(review);
  byId("reviewing").hidden = !review;
  if (source.value !== draft) source.value = draft;
  drawLength();
  view = review && new View(review, language, (i) => change(() => (review.current = i)));
  view?.update();
}

function sayWhereWeAre() {
  const { review } = work;
  if (!review) say();
  else if (review.unread.length) fail("unread", review.unread.join("; "));
  else if (review.leftOut) say(["leftOut", review.leftOut]);
  else if (!review.edits.length) say([review.language ? "noErrors" : "noChinese"]);
  else say(withState(review, "open").length ? [] : ["allDecided"]);
}

// After a change of screen.
function show() {
  sayWhereWeAre();
  drawWork();
  (view ? (view.currentMark ?? byId("copy")) : source).focus();
}

// Changes the review. The focus follows the current edit, unless it is on a button that may be pressed again.
function change(action) {
  action(work.review);
  sayWhereWeAre();
  view.update();
  if (!document.activeElement?.matches("button")) view.currentMark.focus({ preventScroll: true });
  save();
}

// Asking the server

async function ask(action) {
  if (request) return;
  request = new AbortController();
  drawWaiting();
  say(["working"]);
  const timer = setTimeout(() => say(["slow"]), SLOW_AFTER_MS);
  try {
    await action(request.signal);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (request.signal.reason !== "cleared") say(error.words, !request.signal.aborted);
  } finally {
    clearTimeout(timer);
    request = null;
    drawWaiting();
  }
}

function drawWaiting() {
  const cancel = byId("cancel");
  if (request) byId(work.review ? "download" : "open").after(cancel);
  else if (document.activeElement === cancel) cancel.previousElementSibling.focus();
  cancel.hidden = !request;
  source.readOnly = Boolean(request);
  for (const id of ["check", "open", "download"]) setAvailable(id, !request);
}

function begin(review) {
  work.review = review;
  work.rejections = reapplyRejections(review, work.rejections);
  show();
  if (!review.edits.length) byId("essay").scrollTop = 0;
  save();
}

function check() {
  if (!work.draft.trim()) return say(["empty"]);
  if (draftLength() > MOST_CHARACTERS) return fail("tooLong", draftLength(), MOST_CHARACTERS);
  return ask(async (signal) => begin(startReview(await checkText(work.draft, signal))));
}

function openFile(file) {
  if (!/\.doc[xm]$/i.test(file.name)) return fail("notWord");
  if (file.size > MOST_BYTES) return fail("tooLarge", file.size, MOST_BYTES);
  return ask(async (signal) => {
    // Read now, since a File can't be read again once Word has saved over it.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Failure("notWord")));
    const review = startReview(await checkFile(bytes, signal), file.name);
    await saveFile(bytes, review);
    if (signal.aborted) throw new Failure("cancelled");
    fileBytes = bytes;
    begin(work.review?.text === review.text ? { ...work.review, fileName: file.name } : review);
  });
}

async function download() {
  const { review } = work;
  const accepted = withState(review, "accepted");
  if (!accepted.length) return say(["noneAccepted"]);
  fileBytes ??= await loadFile(review);
  if (!fileBytes) {
    fail("openAgain", review.fileName);
    return byId("file").click();
  }
  return ask(async (signal) => {
    const open = withState(review, "open").length;
    const blob = await trackChanges(fileBytes, accepted, language, signal);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(blob.slice(0, blob.size, "application/octet-stream")); // Keeps .docm as it is.
    link.download = review.fileName.replace(/\.\w+$/, ".corrected$&");
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    say(["downloaded", accepted.length, open]);
  });
}

// The other buttons

async function copy() {
  try {
    await navigator.clipboard.writeText(readable(result(work.review)));
  } catch {
    // Browsers keep that interface from a page that another machine serves over plain HTTP.
    getSelection().selectAllChildren(byId("essay"));
    if (!document.execCommand("copy")) return say(["copyByHand"]);
    getSelection().removeAllRanges();
  }
  say(["copied", withState(work.review, "open").length]);
}

function back() {
  const { review, rejections } = work;
  work = { draft: result(review), review: null, rejections: [...rejections, ...rememberRejections(review)] };
  show();
  save();
}

async function forget() {
  request?.abort("cleared");
  work = noWork();
  fileBytes = null;
  show();
  for (const id of ["essay", "list", "change", "reason", "file-name"]) byId(id).replaceChildren();
  await forgetWork();
  say(["cleared"]);
}

function clear() {
  if ((work.draft || work.review) && !confirm(words(language, "confirmClear"))) return;
  otherTabs.postMessage("clear");
  forget();
}

function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  saveLanguage(language);
  drawWords();
  drawWork();
}

const decideCurrent = (state) => change((review) => decide(review, [review.edits[review.current]], state));
const move = (by) => change((review) => (review.current = (review.current + by + review.edits.length) % review.edits.length));

const ACTIONS = {
  check,
  copy,
  back,
  clear,
  download,
  language: switchLanguage,
  open: () => request || byId("file").click(),
  cancel: () => request?.abort(),
  accept: () => decideCurrent("accepted"),
  reject: () => decideCurrent("rejected"),
  undo: () => change(undo),
  previous: () => move(-1),
  next: () => move(1),
  "accept-rest": () => change((review) => decide(review, withState(review, "open"), "accepted")),
};
const REVIEW_KEYS = { a: "accept", r: "reject", u: "undo", arrowleft: "previous", arrowright: "next" };

function actionOf(event) {
  if (event.isComposing) return null;
  if (event.key === "Escape") return request && "cancel";
  if (!view) return event.key === "Enter" && (event.ctrlKey || event.metaKey) ? "check" : null;
  const selectsText = event.shiftKey && event.key.startsWith("Arrow");
  if (!view.currentMark || event.ctrlKey || event.metaKey || event.altKey || selectsText) return null;
  const pressesMark = event.target === view.currentMark && ["Enter", " "].includes(event.key);
  return pressesMark ? "accept" : REVIEW_KEYS[event.key.toLowerCase()];
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  const action = ACTIONS[actionOf(event)];
  if (!action) return;
  event.preventDefault();
  action();
});

source.addEventListener("input", () => {
  work.draft = source.value;
  drawLength();
  if (!request) say();
  save();
});

byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = ""; // So that choosing the same file again counts as a change.
});

// A dropped file is opened, unless that would end a review. Left alone, the browser would leave the page for it.
for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop" && !work.review) openFile(event.dataTransfer.files[0]);
  });
}

// Copied by hand, the essay would take its colours and strike-throughs along into a word processor.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (!view || selection.isCollapsed || !selection.containsNode(byId("essay"), true)) return;
  const range = selection.getRangeAt(0).cloneRange();
  if (!byId("essay").contains(range.startContainer)) range.setStart(byId("essay"), 0);
  if (!byId("essay").contains(range.endContainer)) range.setEnd(byId("essay"), byId("essay").childNodes.length);
  event.clipboardData.setData("text/plain", range.toString());
  event.preventDefault();
});

otherTabs.addEventListener("message", forget);
drawWords();
show();
