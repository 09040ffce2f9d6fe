"""Loading a model, the search, and the Corrector."""
