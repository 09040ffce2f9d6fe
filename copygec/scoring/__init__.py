"""Scores for corrections. Nothing here imports torch or fairseq."""
