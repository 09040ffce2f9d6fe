"""n-gram language models. Nothing here imports torch or fairseq."""
