"""The JSON keys that each release's manual shows. These are kept; any other key may change or go."""

RELEASE_1 = {
    "status": "day date due",
    "advance": "day due",
    "date": "year month day weekday",
    "log": "id day text",
    "region list": "name biome terrain river raided",
    "creature list": "name rarity total",
    "population show": "total regions capacities",
    "raid add": "id affects.hunt affects.was affects.now",
    "hunt plan": "days due net modifiers.label modifiers.value odds",
    "hunt where": "region days net expected_days",
    "hunt start": "id due",
    "hunt save": "total band found lair reason due encounter",
    "encounter": "result",
    "roll": "pool total",
    "odds": "pool chance",
    "chase start": "id",
    "chase track": "total quarries",
    "chase strike": "total hit taken glory",
    "import": "added updated warnings",
}
RELEASE_2 = RELEASE_1 | {
    "next": "day due",
    "party list": "name size day region hex",
    "creature captives": "name party count",
    "event show": "waiting",
    "timeline": "party day spans.kind spans.from spans.to",
    "travel plan": "route miles days",
    "travel start": "route miles days due",
    "knowledge": "day region hex hexes facts lairs.creature lairs.region creatures.name captives.name "
    "captives.count lessons.day notes.day notes.text reminders.day raids.day encounters.day",
    "recap": "passages.day passages.text items.day items.text",
    "hex list": "hex terrain land region road river name secret notes",
    "hunter list": "name glory_points",
    "hunter show": "glory_points",
    "chase glory": "glory_points",
    "event standings": "glory_points",
    "recover": "entries day last mended whole kept text",
}
KEYS = {"release_1": RELEASE_1, "release_2": RELEASE_2}


def documented(release, line, value):
    """Return the part of a command's JSON that the release's manual shows."""
    words = line.split()
    if words[0] in ("-c", "--campaign"):
        words = words[2:]
    keys = KEYS[release].get(" ".join(words[:2])) or KEYS[release].get(words[0])
    return _only(value, keys.split()) if keys else None


def _only(value, keys):
    if isinstance(value, list):
        return [_only(each, keys) for each in value]
    kept = {}
    for key, each in value.items():
        if key in keys:
            kept[key] = each
        elif inner := [name.partition(".")[2] for name in keys if name.startswith(f"{key}.")]:
            kept[key] = _only(each, inner)
    return kept
