"""What needs the GM today."""
