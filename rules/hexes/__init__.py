"""Hex geometry, labels and terrain, and the data that a map is drawn from. Nothing here uses a campaign."""
