"""State that is derived from dated facts: their order, and one file for each thing that they give."""
