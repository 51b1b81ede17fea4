"""Raids and sieges."""
