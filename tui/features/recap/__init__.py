"""Recaps."""
