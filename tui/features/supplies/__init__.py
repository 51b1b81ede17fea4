"""A party's supplies."""
