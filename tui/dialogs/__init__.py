"""What opens over a page: forms, readers and lists to choose from."""
