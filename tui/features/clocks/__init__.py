"""Clocks on topics."""
