// The user's text reaches the document only through text nodes, never as HTML.

const byId = (id) => document.getElementById(id);
const FAILURES = {
  413: ["文章太长，请分段检查。", "The text is too long; check it in parts."],
  503: ["服务器正忙，请稍后再试。", "The server is busy; try again shortly."],
};

let source = "";
let edits = []; // Offsets count UTF-16 units, in the protocol and in JavaScript alike.
let current = 0;
let decisions = []; // For undoing: each is the edits that it changed, with their earlier states.

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function say(chinese, english, failed = false) {
  byId("status").replaceChildren(chinese, " ", element("span", english, { lang: "en" }));
  byId("status").classList.toggle("failed", failed);
}

function toEdit({ offset, length, replacements: [{ value, confidence }], rule, shortMessage }) {
  const type = rule.id.at(-1);
  const edit = { start: offset, end: offset + length, replacement: value, type, name: shortMessage, confidence };
  // The server widens an insertion to a neighbouring character, for clients that can only underline.
  const neighbour = source.slice(edit.start, edit.end);
  if (type === "M" && value.startsWith(neighbour)) {
    Object.assign(edit, { start: edit.end, replacement: value.slice(length) });
  } else if (type === "M" && value.endsWith(neighbour)) {
    Object.assign(edit, { end: edit.start, replacement: value.slice(0, -length) });
  }
  return { ...edit, original: source.slice(edit.start, edit.end), state: "open" };
}

function describe({ name, original, replacement }) {
  return `${name}：${[original, replacement].filter(Boolean).join(" → ")}`;
}

// The source as a list: the text between edits, and whatever `show` makes of each edit.
function weave(show) {
  const parts = edits.flatMap((edit, i) => [source.slice(edits[i - 1]?.end ?? 0, edit.start), show(edit, i)]);
  return [...parts, source.slice(edits.at(-1)?.end ?? 0)];
}

function result() {
  return weave((edit) => (edit.state === "accepted" ? edit.replacement : edit.original)).join("");
}

function createMark(edit, index) {
  const isShort = edit.original.length + edit.replacement.length <= 8;
  edit.mark = element("span", "", { className: isShort ? "edit short" : "edit", tabIndex: -1 });
  edit.mark.setAttribute("role", "button");
  edit.mark.dataset.type = edit.type;
  edit.mark.append(element("del", edit.original), element("ins", edit.replacement));
  edit.mark.addEventListener("click", () => select(index));
  setState(edit, "open");
  return edit.mark;
}

function setState(edit, state) {
  edit.state = edit.mark.dataset.state = state;
  const label = { open: "", accepted: "，已接受 accepted", rejected: "，已拒绝 rejected" }[state];
  edit.mark.setAttribute("aria-label", describe(edit) + label);
}

function select(index) {
  edits[current].mark.tabIndex = -1;
  edits[current].mark.removeAttribute("aria-current");
  current = (index + edits.length) % edits.length;
  const edit = edits[current];
  edit.mark.tabIndex = 0;
  edit.mark.setAttribute("aria-current", "true");
  edit.mark.focus({ preventScroll: true });
  edit.mark.scrollIntoView({ block: "nearest" });
  byId("current").dataset.type = edit.type;
  const detail = `${current + 1}/${edits.length} · 把握 Confidence ${Math.round(edit.confidence * 100)}%`;
  byId("current").replaceChildren(`${describe(edit)}　`, element("small", detail));
}

function tally() {
  const count = (state) => edits.filter((edit) => edit.state === state).length;
  const [open, accepted, rejected] = ["open", "accepted", "rejected"].map(count);
  say(`待定 ${open}，接受 ${accepted}，拒绝 ${rejected}。`, `${open} open, ${accepted} accepted, ${rejected} rejected.`);
  byId("undo").disabled = decisions.length === 0;
  byId("accept-rest").disabled = open === 0;
}

function decide(chosen, state) {
  const changed = chosen.filter((edit) => edit.state !== state);
  if (changed.length) decisions.push(changed.map((edit) => [edit, edit.state]));
  for (const edit of changed) setState(edit, state);
  const next = [...edits.slice(current), ...edits].find((edit) => edit.state === "open");
  select(next ? edits.indexOf(next) : current);
  tally();
}

function undo() {
  const last = decisions.pop();
  if (!last) return;
  for (const [edit, state] of last) setState(edit, state);
  select(edits.indexOf(last[0][0]));
  tally();
}

function review({ matches, language }) {
  edits = matches.map(toEdit);
  current = 0;
  decisions = [];
  byId("essay").replaceChildren();
  for (const part of weave(createMark)) byId("essay").append(part);
  byId("essay").lang = language.code; // The two scripts need different glyphs and punctuation.
  byId("writing").hidden = true;
  byId("reviewing").hidden = false;
  for (const id of ["decision", "accept-rest", "keys"]) byId(id).hidden = edits.length === 0;
  if (edits.length) {
    select(0);
    tally();
  } else {
    byId("back").focus({ preventScroll: true });
    if (language.detectedLanguage.confidence) say("没有发现错误。", "No errors were found.");
    else say("没有找到中文。", "No Chinese text was found.");
  }
}

async function check() {
  if (byId("check").disabled) return;
  source = byId("source").value;
  if (!source.trim()) return say("请先粘贴作文。", "Paste an essay first.");
  byId("check").disabled = byId("source").readOnly = true;
  say("正在检查……", "Checking…");
  try {
    const body = new URLSearchParams({ language: "auto", text: source });
    const response = await fetch("v2/check", { method: "POST", body });
    if (response.ok) review(await response.json());
    else say(...(FAILURES[response.status] ?? ["检查失败。", await response.text()]), true);
  } catch {
    say("无法连接服务器。", "The server cannot be reached.", true);
  } finally {
    byId("check").disabled = byId("source").readOnly = false;
  }
}

async function copy() {
  try {
    await navigator.clipboard.writeText(result());
  } catch {
    // Browsers keep that interface from a page that another machine serves over plain HTTP.
    back();
    byId("source").select();
    if (!document.execCommand("copy")) return say("已选中结果，请手动复制。", "The result is selected; copy it by hand.");
  }
  const open = edits.filter((edit) => edit.state === "open").length;
  if (open) say(`已复制，不含 ${open} 处待定的修改。`, `Copied, without the ${open} still open.`);
  else say("已复制。", "Copied.");
}

function back() {
  byId("source").value = result();
  byId("reviewing").hidden = true;
  byId("writing").hidden = false;
  byId("source").focus();
  say("", "");
}

const accept = () => decide([edits[current]], "accepted");
const reject = () => decide([edits[current]], "rejected");
const acceptRest = () => decide(edits.filter((edit) => edit.state === "open"), "accepted");
for (const [id, action] of Object.entries({ check, accept, reject, undo, "accept-rest": acceptRest, copy, back })) {
  byId(id).addEventListener("click", action);
}

byId("source").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) check();
});

const KEYS = { a: accept, r: reject, u: undo, arrowleft: () => select(current - 1), arrowright: () => select(current + 1) };
document.addEventListener("keydown", (event) => {
  if (byId("reviewing").hidden || !edits.length || event.ctrlKey || event.metaKey || event.altKey) return;
  const pressesMark = event.target === edits[current].mark && ["Enter", " "].includes(event.key);
  const action = pressesMark ? accept : KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
