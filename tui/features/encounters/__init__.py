"""Encounter tables."""
