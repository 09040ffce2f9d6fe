// The result as plain text, on the clipboard.

import { quoteOf } from "./describing.js";
import { byId, readable } from "./dom.js";
import { ofKind, result } from "./review.js";
import { selectedRange } from "./selection.js";
import { say, state, words } from "./state.js";

let whole = null; // What the button is copying through the browser's own command.

function withRemarks(review) {
  const lines = ofKind(review, "remark").map((mark) => words("remarkLine", quoteOf(mark), mark.remark));
  const text = readable(result(review));
  return lines.length ? [text.trimEnd(), "", words("remarks"), ...lines].join("\n") : text;
}

export async function copy() {
  const { review } = state.work;
  try {
    await navigator.clipboard.writeText(withRemarks(review));
  } catch {
    // Browsers keep that interface from a page that another machine serves over plain HTTP.
    getSelection().selectAllChildren(byId("essay"));
    whole = withRemarks(review);
    const isCopied = document.execCommand("copy");
    whole = null;
    if (!isCopied) return say("copyByHand");
    getSelection().removeAllRanges();
  }
  say("copied", ofKind(review, "edit", "open").length);
}

// Copied by hand, the essay would take its colours and strike-throughs along into a word processor.
document.addEventListener("copy", (event) => {
  const range = state.work.review && !document.querySelector("dialog[open]") && selectedRange();
  if (!range) return;
  event.clipboardData.setData("text/plain", whole ?? range.toString());
  event.preventDefault();
});
