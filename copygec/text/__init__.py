"""Edits, alignment, noise, sentences, words and scripts. Nothing here imports torch."""
