"""Scripts and shell completion."""
