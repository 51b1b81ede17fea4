"""The players' screen. It is given only their view, and cannot read the campaign or write anything."""
