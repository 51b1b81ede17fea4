"""Each form turns what the GM types into one call of the rules."""
