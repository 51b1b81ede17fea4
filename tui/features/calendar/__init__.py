"""The clock and the calendar."""
