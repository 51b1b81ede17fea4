"""Checks and backups."""
