"""What joins the two hunts to the world: the clock, raids and corrections."""
