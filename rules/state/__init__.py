"""The campaign as it stands, one action in the making, and the past."""
