"""Tasks over the folder that `data_prep` writes."""
