"""Experiments, n-gram language models and the recurrent baselines."""
