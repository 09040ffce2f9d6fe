// What is shown and said of a mark, wherever it appears. Nothing here gives the fix of an edit that practice hides.

import { clauseAround } from "./clauses.js";
import { element, readable } from "./dom.js";
import { isHidden } from "./practice.js";
import { joined, piecesOf } from "./review.js";
import { state, words } from "./state.js";

const LONGEST_QUOTE = 16;

// The mark's kind, or "place" for an edit whose fix is hidden.
export const lookOf = (mark) => (isHidden(state.work, mark) ? "place" : mark.kind);

// A review that an earlier version saved has no clues.
export const clueOf = (edit) => edit.clue?.[state.language] ?? { title: words("place"), text: words("place") };

export function titleOf(mark) {
  if (lookOf(mark) === "place") return clueOf(mark).title;
  return mark.kind === "edit" ? mark.title[state.language] : words(mark.kind);
}

export function reasonOf(mark) {
  const reason = (state.work.isPractice && mark.bareReason) || mark.reason;
  if (lookOf(mark) !== "place") return mark.remark ?? reason?.[state.language] ?? "";
  const { wrong, right } = clueOf(mark);
  return wrong ? words("example", wrong, right) : "";
}

export function verdictOf({ kind, state: decided }) {
  const key = { edit: { accepted: "accepted", rejected: "rejected" }, hint: { accepted: "kept", rejected: "dismissed" } }[kind];
  return key?.[decided] ? [words(key[decided])] : [];
}

// The words that a remark is about, as they now read.
export function quoteOf(remark) {
  const characters = [...readable(joined(piecesOf(state.work.review, remark))).replace(/\s+/g, " ")];
  if (characters.length > LONGEST_QUOTE) characters.splice(LONGEST_QUOTE / 2, characters.length - LONGEST_QUOTE, "…");
  return characters.join("");
}

export const span = (look, text) => element("span", { className: `as-${look}` }, readable(text));

// The mark's own words, as elements: both sides of a change, or else the words that it is on.
export function sidesOf(mark) {
  const look = lookOf(mark);
  if (look === "remark") return [span(look, quoteOf(mark))];
  if (look === "hint" || look === "place") return [span(look, mark.original)];
  return [element("del", {}, readable(mark.original)), element("ins", {}, readable(mark.replacement))];
}

// Some elements that stand for a span, between the words on each side of it.
export function inClause(place, elements, reach = 6) {
  const { text } = state.work.review;
  const { from, to } = clauseAround(text, place, reach);
  return [text.slice(from, place.from), ...elements, text.slice(place.to, to)];
}
