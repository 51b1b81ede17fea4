"""Limits, all set well above real play. The manual lists them."""

NAME = 120  # characters
NOTE = 20_000  # characters
PASTE = 500_000  # characters, into one field
LIST = 1_000  # habitats, seasons or modifiers of one thing
SCRIPT_LINE = 100_000
LISTED_DAYS = 2_500_000  # of reminders, in the JSON of one advance
ADVANCE_DAYS = 100_000
FORAGE_DAYS = 3_650
PARTY_SIZE = 1_000_000
COUNT = 1_000_000_000
MODIFIER = 100
POOL_DICE = 100
TN = 200
WOUNDS = 100
FILE_BYTES = 20 * 1024 * 1024
FILE_ROWS = 50_000
JOURNAL_FILE_BYTES = 100 * 1024 * 1024  # this also limits what one action can save
BACKUP_BYTES = 500 * 1024 * 1024  # unpacked: over 600,000 entries
HEXES = 65_536
HEX_MILES = 1_000
PACE = 10_000  # miles a day
STOPS = 20
GROWN_REGIONS = 1_000
