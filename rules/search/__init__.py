"""The search: a 2d6 hunt over days or months."""
