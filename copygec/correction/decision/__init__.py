"""From candidates to edits and hints: the vetoes, the evidence and the judge."""
