"""Play that a late or changed fact contradicts."""
