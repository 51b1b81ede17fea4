"""Counts, takes, arrivals and captives."""
