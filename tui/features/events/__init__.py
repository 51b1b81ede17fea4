"""Hunting events."""
