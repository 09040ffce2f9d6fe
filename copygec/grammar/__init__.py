"""The grammar points: how each is broken for training, recognised in an edit, and explained."""
