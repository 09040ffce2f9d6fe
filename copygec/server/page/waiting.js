// One request at a time, which the user is told of and can cancel.

import { byId, setAvailable } from "./dom.js";
import { Failure } from "./server.js";
import { say, state, tell } from "./state.js";

const SLOW_AFTER_MS = 8000;

export let request = null; // The AbortController of the request under way.

// Ends a request whose work has gone, without a word.
export const abandon = () => request?.abort("abandoned");

export async function ask(action) {
  if (request) return;
  request = new AbortController();
  const { signal } = request;
  drawWaiting();
  say("working");
  const timer = setTimeout(() => say("slow"), SLOW_AFTER_MS);
  try {
    await action(signal);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (signal.reason !== "abandoned") tell([error.words], !signal.aborted);
  } finally {
    clearTimeout(timer);
    request = null;
    drawWaiting();
  }
}

function drawWaiting() {
  const cancel = byId("cancel");
  if (request) byId(state.work.review ? "download" : "open").after(cancel);
  else if (document.activeElement === cancel) cancel.previousElementSibling.focus();
  cancel.hidden = !request;
  byId("source").readOnly = Boolean(request);
  for (const id of ["check", "open", "download"]) setAvailable(id, !request);
}
