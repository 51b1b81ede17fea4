"""The journal on disk, and the one path that writes to it."""
