"""Parties on the map: where they stand, their journeys, and what they have seen."""
