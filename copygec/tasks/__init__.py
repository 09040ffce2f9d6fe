"""Tasks over the folder that `data_prep` writes."""

# That package imports every part of the plugin in an order that works; fairseq starts with this one.
import copygec.models  # noqa: F401
