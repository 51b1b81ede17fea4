"""Keeping and exchanging campaigns."""

__all__: list[str] = []
