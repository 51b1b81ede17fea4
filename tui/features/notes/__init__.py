"""Notes and evenings of play."""
