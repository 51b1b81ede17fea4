"""Every kind of record that is saved. `kinds.py` lists them."""
