"""Recipes, their stages, prepared data, noise and fine-tuning."""
