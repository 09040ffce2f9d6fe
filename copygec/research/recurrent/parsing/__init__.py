"""Questions and logical forms, as text. Nothing here imports torch."""
