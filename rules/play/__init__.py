"""What joins the two hunts to the world: the clock, corrections and recaps."""
