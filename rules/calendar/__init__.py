"""Calendars. A campaign counts days from 0, and a calendar gives each of those days a date."""
