"""Code that every other part uses: refusals, limits, text helpers and the base classes of records."""
