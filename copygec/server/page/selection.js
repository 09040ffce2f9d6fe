// The text that the user has selected in the essay, and selecting it by keyboard, which a browser offers only in a field.

import { byId } from "./dom.js";

const MOVES = {
  ArrowLeft: ["backward", "character"],
  ArrowRight: ["forward", "character"],
  ArrowUp: ["backward", "line"],
  ArrowDown: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};

// The selection, as far as it lies in the essay, or null if it holds none of the essay's text.
export function selectedRange() {
  const [selection, essay] = [getSelection(), byId("essay")];
  if (selection.isCollapsed || !selection.containsNode(essay, true)) return null;
  const range = selection.getRangeAt(0).cloneRange();
  if (!essay.contains(range.startContainer)) range.setStart(essay, 0);
  if (!essay.contains(range.endContainer)) range.setEnd(essay, essay.childNodes.length);
  return range.toString() ? range : null;
}

function lengthBefore(node, container, offset) {
  const range = new Range();
  range.setStart(node, 0);
  range.setEnd(container, offset);
  return range.toString().length;
}

// The selection as a span of the review's text, without any line ends round it. It takes a mark whole or not at all.
export function selectedSpan({ parts, review }) {
  const range = selectedRange();
  if (!range) return null;
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const spans = parts.flatMap(({ from, to, mark, node }) => {
    if (!range.intersectsNode(node)) return [];
    const start = node.contains(startContainer) ? lengthBefore(node, startContainer, startOffset) : 0;
    const end = node.contains(endContainer) ? lengthBefore(node, endContainer, endOffset) : node.textContent.length;
    return start === end ? [] : mark ? { from, to } : { from: from + start, to: from + end };
  });
  let [{ from }, { to }] = [spans[0], spans.at(-1)];
  while (to - from > 1 && review.text[from] === "\n") from++;
  while (to - from > 1 && review.text[to - 1] === "\n") to--;
  return { from, to };
}

// Moves the selection's free end. Marks have sides with no text, which take a step and select nothing.
function extend(direction, unit) {
  const [selection, essay] = [getSelection(), byId("essay")];
  const before = selection.toString();
  for (let tries = 0; tries < 8 && selection.toString() === before; tries++) selection.modify("extend", direction, unit);
  if (!essay.contains(selection.focusNode)) selection.extend(essay, direction === "forward" ? essay.childNodes.length : 0);
}

// Selects the character after the caret or, at the end of the essay, the one before it.
function selectCharacter() {
  extend("forward", "character");
  if (!selectedRange()) extend("backward", "character");
}

function scrollToFreeEnd() {
  const [selection, essay] = [getSelection(), byId("essay")];
  const range = selection.getRangeAt(0);
  const isBackward = range.startContainer === selection.focusNode && range.startOffset === selection.focusOffset;
  const [box, paper] = [[...range.getClientRects()].at(isBackward ? 0 : -1), essay.getBoundingClientRect()];
  if (box) essay.scrollTop += Math.min(box.top - box.height - paper.top, 0) + Math.max(box.bottom + box.height - paper.bottom, 0);
}

// Selects one character, at the current mark or else at the start.
export function startSelecting({ current }) {
  const essay = byId("essay");
  essay.focus({ preventScroll: true });
  getSelection().collapse(essay, Math.max(0, [...essay.childNodes].indexOf(current)));
  selectCharacter();
  scrollToFreeEnd();
}

export const movesSelection = (key) => key in MOVES;

// An arrow moves a selection of one character, and with Shift it stretches the selection.
export function moveSelection({ key, shiftKey }) {
  const selection = getSelection();
  const [direction, unit] = MOVES[key];
  if (shiftKey) {
    extend(direction, unit);
    if (!selectedRange()) extend(direction, "character");
  } else {
    if (key === "ArrowRight") selection.collapseToEnd();
    else {
      selection.collapseToStart();
      extend(direction, unit);
      selection.collapse(selection.focusNode, selection.focusOffset);
    }
    selectCharacter();
  }
  scrollToFreeEnd();
}
