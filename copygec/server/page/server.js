// Requests to the server. Whatever goes wrong becomes a Failure, which names its message in words.js.

export const MOST_CHARACTERS = Number(document.body.dataset.mostCharacters);
export const MOST_BYTES = Number(document.body.dataset.mostBytes);

export class Failure extends Error {
  constructor(...message) {
    super(message[0]);
    this.words = message;
  }
}

// `read` turns a response of the right type into the result.
async function post(path, body, signal, type = "json", read = (response) => response.json()) {
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    // A proxy or a hotel's log-in page can answer in our place, even with a status of 200.
    if (response.ok && response.headers.get("Content-Type")?.includes(type)) return await read(response);
    throw explain(response.status, (await response.json().catch(() => null))?.cause);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(signal.aborted ? "cancelled" : "unreachable");
  }
}

// Only our own server gives a cause.
function explain(status, cause) {
  if (status === 413) return cause ? new Failure("overLimit", MOST_CHARACTERS) : new Failure("overProxyLimit");
  if (status === 503) return new Failure("busy");
  return status === 400 && cause ? new Failure("refused", cause) : new Failure("failed", status);
}

export const checkText = (text, signal) => post("review/text", new URLSearchParams({ text }), signal);

export const checkFile = (bytes, signal) => post("review/word", bytes, signal);

// A Word file with these marks, from the file's bytes or else from the text. `untracked` changes became comments.
export function markInWord(text, marks, bytes, signal) {
  const points = []; // The server counts code points.
  let count = 0;
  for (const character of text) points.push(...Array(character.length).fill(count++));
  points.push(count);
  const counted = marks.map(({ from, to, ...rest }) => ({ ...rest, start: points[from], end: points[to] }));
  const body = new Blob([JSON.stringify({ text, marks: counted }), "\n", bytes ?? ""]);
  const read = async (response) => ({ blob: await response.blob(), untracked: Number(response.headers.get("Untracked")) });
  return post("review/download", body, signal, "wordprocessingml", read);
}
