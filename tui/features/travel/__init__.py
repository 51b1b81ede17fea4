"""Journeys, and what each party has seen of the map."""
