"""The timeline: who is where, and when."""
