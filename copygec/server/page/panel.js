// Drawing the panel: the tally, the current mark's card, and the buttons that suit that mark.

import { inClause, lookOf, reasonOf, sidesOf, titleOf, verdictOf } from "./describing.js";
import { byId, setAvailable } from "./dom.js";
import { currentMark, isOwn, ofKind, shown } from "./review.js";
import { words } from "./state.js";

const DECISIONS = ["accept", "reject", "change"];
const OWN_LABELS = ["keep", "remove", "change"];
const LABELS = { edit: DECISIONS, hint: ["keep", "dismiss", "correct"], correction: OWN_LABELS, remark: OWN_LABELS };

function drawTally(review) {
  const marks = shown(review);
  const edits = ["open", "accepted", "rejected"].map((state) => ofKind(review, "edit", state).length);
  const others = { hints: ofKind(review, "hint", "open", "accepted").length, own: marks.filter(isOwn).length };
  const counts = Object.entries(others).flatMap(([key, count]) => (count ? words(key, count) : []));
  // A line may break only between two counts.
  byId("tally").textContent = [words("tally", ...edits), ...counts].join(" · ").replace(/(?<!·) /g, "\u00a0");
  byId("progress").value = 1 - marks.filter(({ state }) => state === "open").length / (marks.length || 1);
}

function drawCard(review, mark) {
  byId("card").scrollTop = 0;
  byId("point").textContent = mark ? titleOf(mark) : "";
  byId("reason").textContent = mark ? reasonOf(mark) : words("addYours");
  byId("clause").replaceChildren(...(mark ? inClause(mark, sidesOf(mark)) : []));
  byId("detail").textContent = mark ? detailOf(review, mark) : "";
}

function detailOf(review, mark) {
  const marks = shown(review);
  const confidence = isOwn(mark) ? [] : [words(`${mark.kind}Confidence`, Math.round(mark.confidence * 100))];
  return [`${marks.indexOf(mark) + 1}/${marks.length}`, ...confidence, ...verdictOf(mark)].join(" · ");
}

function drawButtons(review, mark) {
  const isPlace = Boolean(mark) && lookOf(mark) === "place";
  DECISIONS.forEach((id, i) => {
    byId(id).firstChild.textContent = words(LABELS[mark?.kind ?? "edit"][i]);
    byId(id).hidden = isPlace;
  });
  byId("try").hidden = byId("reveal").hidden = !isPlace;
  for (const id of [...DECISIONS, "previous", "next"]) setAvailable(id, Boolean(mark));
  setAvailable("undo", review.history.length > 0);
  setAvailable("accept-rest", ofKind(review, "edit", "open").length > 0);
}

export function drawPanel(review) {
  drawTally(review);
  drawCard(review, currentMark(review));
  drawButtons(review, currentMark(review));
}
