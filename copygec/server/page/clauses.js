// The words round a span, as far as its clause goes.

const ENDS = "，。！？；：,!?;:";

// The span, widened by up to `reach` characters each way. The mark that ends the clause belongs to it.
export function clauseAround(text, { from, to }, reach) {
  const inClause = `[^${ENDS}\\s\\ufffc]{0,${reach}}`;
  const [before] = text.slice(Math.max(0, from - 2 * reach), from).match(new RegExp(`${inClause}$`, "u"));
  const [after] = text.slice(to, to + 2 * reach + 1).match(new RegExp(`^${inClause}[${ENDS}]?`, "u"));
  return { from: from - before.length, to: to + after.length };
}
