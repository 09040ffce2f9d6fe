"""The paper's noise and ours. Nothing here imports torch."""
