// Word files: opening one, closing it, and downloading the review as one.

import { clueOf, lookOf, reasonOf } from "./describing.js";
import { byId, element } from "./dom.js";
import { isMade, isOwn, ofKind, shown, startReview } from "./review.js";
import { show } from "./screen.js";
import { Failure, MOST_BYTES, checkFile, markInWord } from "./server.js";
import { fail, save, say, state, tell, words } from "./state.js";
import { forgetFile, loadFile, saveFile } from "./storage.js";
import { abandon, ask } from "./waiting.js";

const bytesOf = new WeakMap(); // For a review of a file.

const mayDrop = (review, question) => !review?.history.length || review.isDownloaded || confirm(words(question, review.fileName));

export function openFile(file) {
  if (!/\.doc[xm]$/i.test(file.name)) return fail("notWord");
  if (file.size > MOST_BYTES) return fail("tooLarge", file.size, MOST_BYTES);
  return ask(async (signal) => {
    // Read now, since a File can't be read again once Word has saved over it.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Failure("notWord")));
    const found = startReview(await checkFile(bytes, signal), file.name);
    const earlier = state.work.review; // There is one if the download has asked for its file.
    const isSame = earlier?.text === found.text;
    if (!isSame && !mayDrop(earlier, "confirmOther")) throw new Failure("cancelled");
    await saveFile(bytes, found);
    if (signal.aborted) throw new Failure("cancelled");
    state.work.review = isSame ? { ...earlier, fileName: file.name } : found;
    bytesOf.set(state.work.review, bytes);
    show();
    save();
  });
}

// Goes back to whatever was typed before the file was opened.
export function closeFile() {
  const { review } = state.work;
  if (!mayDrop(review, "confirmClose")) return;
  abandon();
  state.work.review = null;
  show();
  save();
  forgetFile(review);
}

// A mark as the Word file shows it, if it does.
function forWord(mark) {
  const { from, to, replacement } = mark;
  if (lookOf(mark) === "place") {
    const reach = Number(from === to); // A gap is shown by the character on each side.
    const [start, end] = [Math.max(0, from - reach), Math.min(state.work.review.text.length, to + reach)];
    return { from: start, to: end, comment: clueOf(mark).text, highlight: "place" };
  }
  const comment = reasonOf(mark);
  if (mark.kind === "hint") return mark.state === "rejected" ? [] : { from, to, comment, highlight: "hint" };
  if (mark.state !== "accepted") return [];
  return { from, to, comment, replacement, author: isOwn(mark) ? words(mark.isLearners ? "learner" : "teacher") : undefined };
}

function offer(blob, name) {
  const href = URL.createObjectURL(blob.slice(0, blob.size, "application/octet-stream")); // Keeps .docm as it is.
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download() {
  const { review } = state.work;
  const { text, fileName } = review;
  if (!shown(review).flatMap(forWord).length) return say("noneAccepted");
  const bytes = fileName && (bytesOf.get(review) ?? (await loadFile(review)));
  if (fileName && !bytes) {
    fail("openAgain", fileName);
    return byId("file").click();
  }
  return ask(async (signal) => {
    const [made, steps] = [shown(review).filter(isMade).length, JSON.stringify(review.history)];
    const open = ofKind(review, "edit", "open").filter((edit) => lookOf(edit) === "edit").length;
    const { blob, untracked } = await markInWord(text, shown(review).flatMap(forWord), bytes, signal);
    offer(blob, (fileName ?? `${words("essay")}.docx`).replace(/\.\w+$/, ".corrected$&"));
    review.isDownloaded = steps === JSON.stringify(review.history);
    tell([["downloaded", made - untracked, open], ...(untracked ? [["untracked", untracked]] : [])], false);
    save();
  });
}

byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = ""; // So that choosing the same file again counts as a change.
});

// A dropped file is opened, unless that would end a review. Left alone, the browser would leave the page for it.
for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop" && !state.work.review) openFile(event.dataTransfer.files[0]);
  });
}
