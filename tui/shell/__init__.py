"""What every feature of the UI stands on: its state, pages, actions and shared fields."""
