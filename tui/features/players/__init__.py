"""What the players are shown: recaps, what they know, and their own screen."""
