"""fairseq's models, tasks, criteria, optimisers and datasets, over `network`."""
