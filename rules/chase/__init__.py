"""The chase: a roll-and-keep hunt within one day."""
