"""Encounter tables: writing them, checking them and rolling on them."""
