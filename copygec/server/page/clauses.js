// The words round a span, as far as its clause or its sentence goes.

// The span, widened by up to `reach` characters each way. The punctuation that ends it belongs to it.
const within = (ends, breaks) => (text, { from, to }, reach) => {
  const inside = `[^${ends}${breaks}\\ufffc]{0,${reach}}`;
  const [before] = text.slice(Math.max(0, from - 2 * reach), from).match(new RegExp(`${inside}$`, "u"));
  const [after] = text.slice(to, to + 2 * reach + 1).match(new RegExp(`^${inside}[${ends}]?`, "u"));
  return { from: from - before.length, to: to + after.length };
};

export const clauseAround = within("，。！？；：,!?;:", "\\s");

export const sentenceAround = within("。！？!?", "\\n\\v\\t");
