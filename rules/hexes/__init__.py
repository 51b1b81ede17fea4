"""Hexes as geometry and as pictures. Nothing here knows of a campaign."""
