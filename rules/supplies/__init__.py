"""A party's supplies: what it has, what changes that, and when one runs out."""
