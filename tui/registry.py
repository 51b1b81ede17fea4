"""The one list of features: each folder of tui/features, and the commands in its commands.py.

They are named and not imported, so that a command loads only its own feature.
"""

FEATURES = {
    "campaign": "new use status rename",
    "today": "",
    "journal": "log",
    "notes": "note notes",
    "doubts": "doubt",
    "undo": "undo redo",
    "rulings": "ruling",
    "conditions": "condition",
    "regions": "region",
    "creatures": "creature",
    "populations": "population",
    "parties": "party",
    "supplies": "supply",
    "travel": "travel fog",
    "raids": "raid",
    "encounters": "table encounter",
    "map": "map hex",
    "search": "hunt",
    "topics": "topic",
    "evenings": "evening evenings previously catchup",
    "dice": "roll odds",
    "hunters": "hunter",
    "chase": "chase",
    "events": "event",
    "calendar": "advance next date calendar",
    "reminders": "reminder",
    "schedule": "schedule",
    "clocks": "tick",
    "weather": "weather",
    "timeline": "timeline",
    "files": "import export",
    "players": "recap knowledge watch",
    "backups": "check backup restore recover",
    "scripts": "run completion",
    "find": "search",
    "help": "",
}

# These are not sheets, so they have options of their own. Each value is a module and a command in it.
TWO_WORD_COMMANDS = {
    "import map": ("tui.features.map.file_commands", "import_map_file"),
    "export map": ("tui.features.map.file_commands", "export_map_file"),
    "export vault": ("tui.features.files.vault_commands", "export_vault_folder"),
}
