"""What all commands share. The commands themselves are in their features."""
