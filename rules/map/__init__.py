"""The campaign's map: reading it, painting it and finding routes across it."""
