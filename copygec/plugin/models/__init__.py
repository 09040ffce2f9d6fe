"""The architectures, as fairseq's models."""
