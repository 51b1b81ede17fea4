"""Going to anything by name: the palette, and the `search` command."""
