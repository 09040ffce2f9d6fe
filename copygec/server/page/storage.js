// What the browser keeps. A tab has its own copy of the work, so that two tabs can hold two essays, and a new
// tab starts from the latest. A browser may refuse any of this, and the page must work all the same.

const VERSION = 1;
const WORK = "copygec.work";
const LANGUAGE = "copygec.language";
const DATABASE = "copygec";

function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function loadWork() {
  const saved = attempt(() => JSON.parse(sessionStorage.getItem(WORK) ?? localStorage.getItem(WORK)));
  return saved?.version === VERSION ? saved.work : null;
}

// Returns whether it could.
export function saveWork(work) {
  const saved = JSON.stringify({ version: VERSION, work });
  return attempt(() => {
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
    const opening = indexedDB.open(DATABASE, VERSION);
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

export function forgetWork() {
  attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.removeItem(WORK)));
  return withFiles((files) => files.clear());
}
