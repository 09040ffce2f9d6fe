// Work that an earlier version of the page saved, in today's form.

export const VERSION = 2;

// Version 1 had edits alone, and its messages were only in English.
function fromVersion1({ draft, review, rejections }) {
  const earlier = { text: draft, rejections, remarks: [] };
  if (!review) return { draft, review, earlier, isPractice: false };
  const { edits, unread, ...rest } = review;
  const marks = edits.map((edit, id) => ({ ...edit, id, kind: "edit" }));
  return { draft, review: { ...rest, marks, unread: unread.join("; ") }, earlier, isPractice: false };
}

// Nothing, if the version is unknown.
export const upgraded = ({ version, work }) => (version === 1 ? fromVersion1(work) : version === VERSION ? work : null);
