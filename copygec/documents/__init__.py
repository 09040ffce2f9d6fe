"""Users' files: their prose out, and edits back in. Nothing here imports torch."""
