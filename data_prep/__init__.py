"""Turns learner corpora and clean text into training data. `docs/data.md` is the manual."""
