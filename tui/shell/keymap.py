"""Every action's usual key, its label and its place in the help. The first frame needs nothing more of it."""

CHASE, GROUPS, MAP = "The chase", "Several groups", "The map and travel"

# Each item is an action's name, then a colon and its key if it has one.
_SECTIONS = {
    "The search": "hunt:h next:n repeat:. where:w forage:f encounter:E",
    CHASE: "chase:c copy:y",
    "Time": "advance:a go:g past:v reminder:M dismiss:D weather clock tick:= calendar:C",
    "The world": "raid:r lift:l population:p take:K release:F chart:G lair people supply member use-bait "
    "rename-biome stock-region",
    "The journal": "note:N evening:b previously recap:R doubts dice:d undo:u redo:U",
    "On any page": "menu:m palette:: details:enter add:+ edit:e retire:x mark:space mark-all:* sort:> "
    "search:/ message reopen:ctrl+z back:escape help:?",
    "Files and settings": "import:i export:X backup:B check open:O theme:T quit:q",
    GROUPS: "table:t catch-up:A timeline:L split merge",
    MAP: "step:z travel:J place:@ paint:H shade:s party-map:S reveal:V new-map",
}
SECTIONS = {
    heading: dict(item.partition(":")[::2] for item in items.split()) for heading, items in _SECTIONS.items()
}
KEYS = {name: key for section in SECTIONS.values() for name, key in section.items()}

# What the footer calls an action, if not by its name.
LABELS = {
    "backup": "back up",
    "open": "campaigns",
    "encounter": "roll",
    "reminder": "remind",
    "place": "place party",
    "copy": "post",
    "catch-up": "catch up",
    "party-map": "as party",
    "lift": "lift siege",
    "next": "next decision",
    "dismiss": "done",
    "go": "go to date",
    "past": "view past",
    "travel": "journey",
    "take": "kill",
    "release": "free",
    "palette": "go to",
    "details": "open",
    "mark-all": "mark all",
}

# What the add key offers. Each is an action, which a page may name as its own.
ADDITIONS = [
    f"add-{noun}"
    for noun in ("region", "creature", "party", "table", "topic", "condition", "hunter", "event")
]

# Names from earlier releases, and the action that now does the job. In keys.toml they give it a second key.
FORMER_NAMES = {
    "edit-calendar": "calendar",
    "edit-map": "new-map",
    "export-map": "export",
    "grow": "new-map",
    "import-map": "import",
    "keep-encounter": "encounter",
    "knowledge": "recap",
    "legend": "help",
    "note-for": "note",
    "pin": "details",
    "recover": "check",
    "rename": "open",
    "restore": "open",
    "resume": "next",
}
