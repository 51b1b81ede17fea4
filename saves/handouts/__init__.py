"""Files for players. They are made from a projection alone, and cannot reach the campaign."""
