"""Calendars: they name days and never move them."""
