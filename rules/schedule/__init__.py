"""The world's own moves: scheduled items, clocks, and playing them and the rivals as the days pass."""
