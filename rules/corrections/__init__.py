"""Correcting play, and finding the play that a late or changed fact contradicts."""
