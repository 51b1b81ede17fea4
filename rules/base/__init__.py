"""What everything else stands on: refusals, limits, text and the record."""
