"""The scores of the CGED shared tasks."""
