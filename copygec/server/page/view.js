// Drawing a review. The user's text reaches the document only as text and attributes, never as HTML.

import { weave, withState } from "./review.js";
import { words } from "./words.js";

const BADGES = { accepted: "✓", rejected: "✕" };
const LONGEST_UNBROKEN = 8;
const CLAUSE_BEFORE = /[^，。！？；：\s]{0,6}$/u;
const CLAUSE_AFTER = /^[^，。！？；：\s]{0,6}/u;

export const byId = (id) => document.getElementById(id);

// Unlike `disabled`, this leaves the keyboard's focus on the button.
export const setAvailable = (id, available) => byId(id).setAttribute("aria-disabled", !available);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Word gives a line break as a vertical tab, and a picture or an equation as a placeholder.
export const readable = (text) => text.replaceAll("\v", "\n").replaceAll("\ufffc", "□");

const change = (edit) => [element("del", {}, edit.original), element("ins", {}, edit.replacement)];

export class View {
  constructor(review, language, onSelect) {
    Object.assign(this, { review, language, marks: [], rows: [], drawn: [] });
    const [essay, list] = [byId("essay"), byId("list")];
    essay.replaceChildren();
    list.replaceChildren();
    // The two scripts need different glyphs and punctuation.
    essay.lang = byId("change").lang = review.language ?? "";
    for (const part of weave(review, (edit, i) => this.addEdit(edit, i, () => onSelect(i)))) {
      essay.append(typeof part === "string" ? readable(part) : part);
    }
    for (const row of this.rows) list.append(row);
    byId("panel").hidden = byId("accept-rest").hidden = !review.edits.length;
    byId("download").hidden = !review.fileName || !review.edits.length;
    byId("back").hidden = Boolean(review.fileName);
    byId("file-name").textContent = review.fileName;
  }

  addEdit(edit, i, onclick) {
    const isShort = edit.original.length + edit.replacement.length <= LONGEST_UNBROKEN;
    const mark = element("span", { className: isShort ? "edit short" : "edit", tabIndex: -1, onclick }, ...change(edit));
    mark.setAttribute("role", "button");
    for (const part of mark.children) part.dataset.text = part.textContent;
    const row = element(
      "li",
      { onclick },
      element("span", { lang: this.review.language }, ...change(edit)),
      element("span", { className: "point" }, edit.title[this.language]),
      element("span", { className: "reason" }, edit.reason[this.language]),
    );
    mark.dataset.number = row.dataset.number = i + 1;
    this.marks.push(mark);
    this.rows.push(row);
    return mark;
  }

  get currentMark() {
    return this.marks[this.review.current];
  }

  update() {
    const { edits, history } = this.review;
    if (!edits.length) return;
    edits.forEach((edit, i) => this.drawn[i] === edit.state || this.drawState(edit, i));
    const counts = ["open", "accepted", "rejected"].map((state) => withState(this.review, state).length);
    byId("tally").textContent = words(this.language, "tally", ...counts);
    byId("progress").value = 1 - counts[0] / edits.length;
    setAvailable("undo", history.length > 0);
    setAvailable("accept-rest", counts[0] > 0);
    this.drawCurrent();
  }

  drawState(edit, i) {
    const { original, replacement, state, title } = edit;
    const mark = this.marks[i];
    mark.firstChild.textContent = state === "accepted" ? "" : original;
    mark.lastChild.textContent = state === "accepted" ? replacement : "";
    for (const { dataset } of [mark, this.rows[i]]) Object.assign(dataset, { state, badge: BADGES[state] ?? i + 1 });
    mark.setAttribute("aria-label", [title[this.language], `${original} → ${replacement}`, ...this.verdict(edit)].join(", "));
    this.drawn[i] = state;
  }

  verdict({ state }) {
    return state === "open" ? [] : [words(this.language, state)];
  }

  drawCurrent() {
    const { text, edits, current } = this.review;
    const edit = edits[current];
    for (const earlier of document.querySelectorAll("[aria-current]")) {
      earlier.removeAttribute("aria-current");
      if (earlier.tabIndex === 0) earlier.tabIndex = -1;
    }
    const detail = words(this.language, "detail", current + 1, edits.length, Math.round(edit.confidence * 100));
    const before = text.slice(Math.max(0, edit.from - 12), edit.from).match(CLAUSE_BEFORE)[0];
    const after = text.slice(edit.to, edit.to + 12).match(CLAUSE_AFTER)[0];
    byId("point").textContent = edit.title[this.language];
    byId("detail").textContent = [detail, ...this.verdict(edit)].join(" · ");
    byId("change").replaceChildren(readable(before), ...change(edit), readable(after));
    byId("reason").textContent = edit.reason[this.language];
    byId("card").scrollTop = 0;
    this.currentMark.tabIndex = 0;
    for (const shown of [this.rows[current], this.currentMark]) {
      shown.setAttribute("aria-current", "true");
      shown.scrollIntoView({ block: "nearest" });
    }
  }
}
