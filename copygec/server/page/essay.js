// Drawing the essay with its marks, and the list of them.

import { lookOf, reasonOf, sidesOf, titleOf, verdictOf } from "./describing.js";
import { byId, element, readable } from "./dom.js";
import { currentMark, inline, isMade, ofKind, shown } from "./review.js";

const BADGES = {
  edit: { accepted: "✓", rejected: "✕" },
  hint: { open: "?", accepted: "?✓", rejected: "✕" },
  correction: { accepted: "✎" },
  remark: { accepted: "※" },
};
const LONGEST_UNBROKEN = 8;

// The text in order: its marks, and the stretches between them, cut where a remark starts or ends. A remark may
// overlap anything, so its own part is empty and comes where it ends.
function layOut(review) {
  const remarks = ofKind(review, "remark");
  const waiting = remarks.toSorted((a, b) => b.to - a.to);
  const cuts = remarks.flatMap(({ from, to }) => [from, to]).sort((a, b) => b - a);
  const parts = [];
  let done = 0;
  const add = (from, to, mark) => {
    if (mark || from < to) parts.push({ from, to, mark, remarks: remarks.filter((one) => one.from < to && one.to > from) });
    while (waiting.at(-1)?.to <= to) parts.push({ from: to, to, mark: waiting.pop(), remarks: [] });
    done = to;
  };
  const addPlain = (end) => {
    while (cuts.at(-1) < end) add(done, Math.max(done, cuts.pop()));
    add(done, end);
  };
  for (const mark of inline(review)) {
    addPlain(mark.from);
    add(mark.from, mark.to, mark);
  }
  addPlain(review.text.length);
  return parts;
}

export class Essay {
  constructor(review, onChoose) {
    Object.assign(this, { review, onChoose, parts: [], drawn: new Map() });
    this.build();
  }

  // The current mark's element.
  get current() {
    return this.drawn.get(currentMark(this.review))?.node;
  }

  build() {
    const { review, onChoose } = this;
    const [essay, list] = [new DocumentFragment(), new DocumentFragment()];
    this.drawn.clear();
    for (const [i, mark] of shown(review).entries()) {
      const onclick = () => onChoose(mark);
      const [node, row] = [element("span", { role: "button", tabIndex: -1, onclick }), element("li", { onclick })];
      node.dataset.number = row.dataset.number = i + 1;
      this.drawn.set(mark, { node, row });
      list.append(row);
    }
    this.parts = layOut(review);
    for (const part of this.parts) {
      const { from, to, mark, remarks } = part;
      part.node = mark ? this.drawn.get(mark).node : element("span", {}, readable(review.text.slice(from, to)));
      if (remarks.length) part.node.classList.add("remarked");
      if (remarks.length && !mark) part.node.onclick = () => getSelection().isCollapsed && onChoose(remarks.at(-1));
      essay.append(part.node);
    }
    for (const [id, content] of Object.entries({ essay, list })) {
      const { scrollTop } = byId(id);
      byId(id).replaceChildren(content);
      byId(id).scrollTop = scrollTop;
    }
  }

  update() {
    const marks = shown(this.review);
    if (marks.length !== this.drawn.size || !marks.every((mark) => this.drawn.has(mark))) this.build();
    for (const [mark, drawn] of this.drawn) {
      // A remark's row quotes the text, which other marks change.
      const { look, state } = drawn.node.dataset;
      if (look !== lookOf(mark) || state !== mark.state || look === "remark") this.drawMark(mark, drawn);
    }
    this.drawCurrent();
  }

  drawMark(mark, { node, row }) {
    const look = lookOf(mark);
    const sides = look === "remark" ? [] : sidesOf(mark);
    const texts = sides.map((side) => side.textContent);
    if (sides.length === 2) {
      // The side that isn't in the result is left to the style sheet.
      const absent = sides[isMade(mark) ? 0 : 1];
      absent.dataset.text = absent.textContent;
      absent.textContent = "";
    }
    node.replaceChildren(...sides);
    node.classList.add("mark", mark.kind);
    node.classList.toggle("short", texts.join("").length <= LONGEST_UNBROKEN);
    node.ariaLabel = [titleOf(mark), mark.remark ?? texts.join(" → "), ...verdictOf(mark)].join(", ");
    row.replaceChildren(
      element("span", { lang: this.review.language ?? "" }, ...sidesOf(mark)),
      element("span", { className: "point" }, titleOf(mark)),
      element("span", { className: "reason" }, reasonOf(mark)),
    );
    const badge = BADGES[mark.kind][mark.state] ?? node.dataset.number;
    for (const { dataset } of [node, row]) Object.assign(dataset, { look, state: mark.state, badge });
  }

  drawCurrent() {
    const mark = currentMark(this.review);
    for (const earlier of document.querySelectorAll("[aria-current]")) earlier.removeAttribute("aria-current");
    for (const { node, remarks } of this.parts) if (remarks.length) node.classList.toggle("lit", remarks.includes(mark));
    if (!mark) return;
    const { node, row } = this.drawn.get(mark);
    for (const part of [row, node]) {
      part.setAttribute("aria-current", "true");
      part.scrollIntoView({ block: "nearest" });
    }
  }
}
