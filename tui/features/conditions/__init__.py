"""Conditions: standing modifiers to Saves."""
