"""Keeping campaigns on disk, and exchanging them with other tools."""

__all__: list[str] = []
