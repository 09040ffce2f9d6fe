"""A model's folder: its manifest, and loading, exporting and averaging its checkpoints."""
