"""The help and the row menu."""
