// Requests to the server. Whatever goes wrong becomes a Failure, which names its message in words.js.

export const MOST_CHARACTERS = Number(document.body.dataset.mostCharacters);
export const MOST_BYTES = Number(document.body.dataset.mostBytes);

export class Failure extends Error {
  constructor(...message) {
    super(message[0]);
    this.words = message;
  }
}

async function post(path, body, type, signal) {
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    // A proxy or a hotel's log-in page can answer in our place, even with a status of 200.
    if (response.ok && response.headers.get("Content-Type")?.includes(type)) {
      return await (type === "json" ? response.json() : response.blob());
    }
    throw explain(response.status, (await response.text()).match(/^Error: (.*)\n$/)?.[1]);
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

export const checkText = (text, signal) => post("review/text", new URLSearchParams({ text }), "json", signal);

export const checkFile = (bytes, signal) => post("review/word", bytes, "json", signal);

export function trackChanges(bytes, edits, language, signal) {
  const changes = edits.map(({ start, original, replacement, reason }) => {
    return { start, original, replacement, comment: reason[language] };
  });
  return post("review/tracked", new Blob([JSON.stringify(changes), "\n", bytes]), "wordprocessingml", signal);
}
