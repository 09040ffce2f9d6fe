"""Text as tensors, for fairseq."""
