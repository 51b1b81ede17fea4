"""A picture of a map, drawn in characters. It knows of no campaign, so players' screens can use it."""
