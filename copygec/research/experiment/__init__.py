"""`copygec experiment`: variants of a recipe, run through fairseq's commands and put in one table."""
