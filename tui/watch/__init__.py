"""The players' screen. It is handed views, and cannot reach the campaign or write anything."""
