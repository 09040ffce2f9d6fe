"""Chinese grammatical error correction with a copy-augmented Transformer."""

__version__ = "0.1.0"
