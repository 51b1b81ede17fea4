"""The campaign as a whole."""
