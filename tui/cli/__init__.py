"""What every command stands on. The commands themselves are in their features."""
