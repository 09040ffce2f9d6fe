// What the page holds, and how it speaks to the user.

import { byId } from "./dom.js";
import { loadLanguage, loadWork, saveWork } from "./storage.js";
import { WORDS } from "./words.js";
import { WORDS as TRADITIONAL_WORDS } from "./words.zh-TW.js"; // The server converts words.js.

// While the text is being rewritten, `earlier` is what the next check recalls, and `left` is the work as it was.
export const noWork = () => ({ draft: "", review: null, earlier: null, left: null, isPractice: false });

export const state = {
  work: loadWork() ?? noWork(),
  language: loadLanguage() ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
};

// "en", "zh" or "zh-TW". Chinese is Traditional if the essay is, or the browser's language.
export function locale() {
  const isTraditional = state.work.review?.language === "zh-TW" || /^zh-(TW|HK|MO|Hant)/i.test(navigator.language);
  return state.language === "zh" && isTraditional ? "zh-TW" : state.language;
}

// A value may be a message of the server's, which has a text for each locale.
export function words(key, ...values) {
  const entry = (locale() === "zh-TW" ? TRADITIONAL_WORDS : WORDS)[key];
  const both = typeof entry === "function" ? entry(...values.map((value) => value?.[locale()] ?? value)) : entry;
  return both[state.language === "zh" ? 0 : 1];
}

let status = { messages: [], hasFailed: false };

// Each message is a key of words.js and its values.
export function tell(messages = status.messages, hasFailed = status.hasFailed) {
  status = { messages, hasFailed };
  byId("status").textContent = messages.map((message) => words(...message)).join(" ");
  byId("status").classList.toggle("failed", hasFailed);
}

export const say = (...message) => tell([message], false);
export const fail = (...message) => tell([message], true);

export function save() {
  if (!saveWork(state.work)) fail("notSaved");
}
