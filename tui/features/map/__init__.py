"""The hex map: its page, painting, import and export."""
