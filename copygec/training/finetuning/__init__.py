"""`copygec finetune`: teaching a model a user's own pairs, without its forgetting the rest."""
