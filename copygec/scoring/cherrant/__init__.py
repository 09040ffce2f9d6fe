"""The character-level score of MuCGEC."""
