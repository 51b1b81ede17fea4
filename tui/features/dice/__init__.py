"""Roll-and-keep dice."""
