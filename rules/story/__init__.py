"""The story: topics, links, deeds and evenings."""
