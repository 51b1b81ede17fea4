"""Evenings of play, and who is at the table."""
