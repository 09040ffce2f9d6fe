"""Writing a sentence out: draft and verify, beam search, and batching."""
