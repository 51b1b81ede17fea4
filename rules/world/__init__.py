"""The world that hunts depend on, and the actions that shape it."""
