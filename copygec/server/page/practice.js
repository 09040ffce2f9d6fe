// Practice: the learner rewrites the clause round an edit, and it is compared with ours.

import { clauseAround, sentenceAround } from "./clauses.js";
import { pieces } from "./review.js";

const REACH = 20;
const SENTENCE_REACH = 40;

// Whether a mark's fix is kept from the learner. `isSeen` is set once they have asked for it.
export const isHidden = ({ isPractice }, mark) => isPractice && mark?.kind === "edit" && mark.state === "open" && !mark.isSeen;

export const exerciseFor = (review, edit) => pieces(review, clauseAround(review.text, edit, REACH));

// What is shown above it. The cause of an error, such as a 虽然 that needs its 但是, may lie in another clause.
export const contextFor = (review, edit) => pieces(review, sentenceAround(review.text, edit, SENTENCE_REACH));

// The edits that `attempt` makes, if it is the clause with `edit` and any of its other open edits made. Whole
// clauses are compared, since one fix can be typed in several ways, such as by deleting either 了 of 了了.
export function editsMade(clause, edit, attempt) {
  let ways = new Map([[0, []]]); // How much of the attempt is accounted for, and by which edits.
  for (const { text, mark } of clause) {
    const further = new Map();
    for (const [at, made] of ways) {
      if (mark !== edit && attempt.startsWith(text, at)) further.set(at + text.length, made);
      if (mark?.kind === "edit" && mark.state === "open" && attempt.startsWith(mark.replacement, at)) {
        further.set(at + mark.replacement.length, [...made, mark]);
      }
    }
    ways = further;
  }
  return ways.get(attempt.trimEnd().length) ?? ways.get(attempt.length) ?? null;
}
