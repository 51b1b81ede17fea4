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

# What `gamewarden --help` shows. Every command is in one of the two.
EVERYDAY_COMMANDS = {
    "new": "Make a campaign.",
    "status": "Show the date, what waits on you and what is coming.",
    "hunt": "The search: a 2d6 hunt over days or months.",
    "chase": "The chase: a roll-and-keep hunt within one day.",
    "next": "Pass the days until something needs you.",
    "note": "Write a note in the journal.",
    "recap": "Tell a party its story, with no spoilers.",
    "search": "Find anything by its name or its words.",
    "undo": "Take back the last action.",
}
MORE_COMMANDS = {
    "World": "region creature population raid table condition weather ruling",
    "Parties": "party hunter supply event travel map hex fog",
    "Time": "advance catchup date calendar reminder schedule timeline",
    "Story": "evening evenings previously topic tick notes log",
    "In play": "roll odds encounter knowledge watch",
    "Mistakes": "redo doubt",
    "Files": "use rename import export backup restore check recover",
    "Shell": "run completion",
}

# These are not sheets, so they have options of their own. Each value is a module and a command in it.
TWO_WORD_COMMANDS = {
    "import map": ("tui.features.map.file_commands", "import_map_file"),
    "export map": ("tui.features.map.file_commands", "export_map_file"),
    "export vault": ("tui.features.files.vault_commands", "export_vault_folder"),
}
