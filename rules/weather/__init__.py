"""The weather: what the seed gives, and what the GM sets."""
