"""One folder to a feature. tui/registry.py lists them."""
