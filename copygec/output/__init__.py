"""Corrections as people and programs read them. Nothing here imports torch."""
