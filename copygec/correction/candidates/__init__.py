"""Each module proposes edits."""
