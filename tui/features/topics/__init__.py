"""Topics: people, factions, places and quests."""
