"""Bringing in the GM's own bestiaries, regions and encounter tables."""
