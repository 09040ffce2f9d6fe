"""A class marked at once: finding the essays, counting their edits, and the summary. No torch."""
