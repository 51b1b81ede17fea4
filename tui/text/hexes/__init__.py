"""Drawing a map's `Picture` in characters. It uses no campaign, so the players' screen can import it."""
