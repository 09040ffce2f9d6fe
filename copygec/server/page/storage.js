// What the browser keeps. A tab has its own copy of the work, so that two tabs can hold two essays, and a new
// tab starts from the latest. A browser may refuse any of this, and the page must work all the same.

import { VERSION, upgraded } from "./upgrade.js";

const WORK = "copygec.work";
// It changes with each clearing, which cannot reach a closed tab's copy. A browser can reopen such a tab.
const ERA = "copygec.era";
const LANGUAGE = "copygec.language";
const DATABASE = "copygec";
const DATABASE_VERSION = 1;

function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function loadWork() {
  return attempt(() => {
    const copies = [sessionStorage, localStorage].map((storage) => JSON.parse(storage.getItem(WORK)));
    const saved = copies.find((copy) => copy && copy.era === localStorage.getItem(ERA));
    if (saved !== copies[0]) sessionStorage.removeItem(WORK);
    return saved && upgraded(saved);
  });
}

// Returns whether it could.
export function saveWork(work) {
  return attempt(() => {
    if (!localStorage.getItem(ERA)) localStorage.setItem(ERA, Date.now());
    const saved = JSON.stringify({ version: VERSION, era: localStorage.getItem(ERA), work });
    for (const storage of [sessionStorage, localStorage]) storage.setItem(WORK, saved);
    return true;
  }, false);
}

export const loadLanguage = () => attempt(() => localStorage.getItem(LANGUAGE));
export const saveLanguage = (language) => attempt(() => localStorage.setItem(LANGUAGE, language));

// Word files are too large for localStorage. Only the latest is kept, with its text to tell which it is.
async function withFiles(action) {
  const finished = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  try {
    const opening = indexedDB.open(DATABASE, DATABASE_VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await finished(opening);
    const request = action(database.transaction("files", "readwrite").objectStore("files"));
    return await finished(request).finally(() => database.close());
  } catch {
    return null;
  }
}

export const saveFile = (bytes, { fileName, text }) => withFiles((files) => files.put({ bytes, fileName, text }, "latest"));

export async function loadFile({ fileName, text }) {
  const saved = await withFiles((files) => files.get("latest"));
  return saved?.fileName === fileName && saved.text === text ? saved.bytes : null;
}

export async function forgetFile(review) {
  if (await loadFile(review)) await withFiles((files) => files.clear());
}

export function forgetWork() {
  attempt(() => {
    sessionStorage.removeItem(WORK);
    for (const key of [WORK, ERA]) localStorage.removeItem(key);
  });
  return withFiles((files) => files.clear());
}
