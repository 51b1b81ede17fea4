"""Creatures and their populations."""
