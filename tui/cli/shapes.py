"""Records as JSON. Scripts rely on these keys: add to them, and change none."""

from typing import Any

from rules.calendar.repeats import repeat_text
from rules.records.chase import Chase, Hunter, Roll
from rules.records.search import Doubt, Hunt, Modifier, Save, Stage
from rules.records.world import Creature, Note, Party, Raid, Region, Reminder, Table
from rules.search.plan import Plan
from rules.state.campaign import Campaign

Json = dict[str, Any]


def _fields(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}


def region(region: Region, raided: bool) -> Json:
    return _fields(region, "name biome terrain river notes retired") | {"raided": raided}


def creature(campaign: Campaign, creature: Creature) -> Json:
    fields = _fields(creature, "name rarity lair wants seasons habitats notes retired")
    return fields | {"quarry": creature.quarry or None, "total": campaign.total(creature)}


def population(campaign: Campaign, creature: Creature) -> Json:
    """A legendary or unique creature shows its one count under each region that it roams."""
    stocks = {r.name: stock for r in campaign.homes(creature) if (stock := campaign.stock(creature, r.id))}
    return {
        "total": campaign.total(creature),
        "regions": {name: stock.count for name, stock in stocks.items()},
        "capacities": {name: stock.capacity for name, stock in stocks.items()},
    }


def party(campaign: Campaign, party: Party) -> Json:
    lists = {
        key: [campaign.the(Creature, each).name for each in getattr(party, key)]
        for key in ("facts", "knows", "bait")
    }
    lairs = [
        {"creature": campaign.the(Creature, x.creature).name, "region": campaign.the(Region, x.region).name}
        for x in party.lairs
    ]
    return _fields(party, "name size harpy notes retired") | lists | {"lairs": lairs}


def raid(campaign: Campaign, raid: Raid) -> Json:
    return _fields(raid, "id kind day until notes retired") | {
        "region": campaign.the(Region, raid.region).name
    }


def doubt(doubt: Doubt) -> Json:
    return _fields(doubt, "hunt was now cause") | {"save": doubt.save + 1}


def table(table: Table) -> Json:
    return _fields(table, "name dice retired") | {
        "rows": [_fields(row, "low high text table") for row in table.rows]
    }


def note(note: Note) -> Json:
    return _fields(note, "id day text public retired")


def reminder(reminder: Reminder) -> Json:
    return _fields(reminder, "id text day public stop retired") | {"repeat": repeat_text(reminder.repeat)}


def _modifiers(campaign: Campaign, modifiers: tuple[Modifier, ...]) -> list[Json]:
    return [{"label": campaign.tell(each.label), "value": each.value} for each in modifiers]


def plan(campaign: Campaign, plan: Plan) -> Json:
    odds = {str(band): float(chance) for band, chance in plan.odds.items()} | {"find": float(plan.find)}
    more = {"modifiers": _modifiers(campaign, plan.modifiers), "odds": odds, "expected_days": plan.mean_days}
    return {"region": plan.search.region.name} | _fields(plan, "days due net") | more


def save(campaign: Campaign, save: Save) -> Json:
    fields = _fields(save, "day dice net total band find_die found lair reason encounter told")
    return fields | {"modifiers": _modifiers(campaign, save.modifiers)}


def hunt(campaign: Campaign, hunt: Hunt) -> Json:
    """The keys of its last Save stand at the top."""
    return (
        (save(campaign, hunt.saves[-1]) if hunt.saves else {})
        | _fields(hunt, "id started stage fate count ended abandoned")
        | {
            "party": campaign.the(Party, hunt.party).name,
            "creature": campaign.the(Creature, hunt.creature).name,
            "region": campaign.the(Region, hunt.region).name,
            "due": hunt.due if hunt.stage is Stage.SEARCHING else None,
            "saves": [save(campaign, each) for each in hunt.saves],
        }
    )


def roll(roll: Roll) -> Json:
    dice = {"dice": [die.value for die in roll.dice], "kept": [die.value for die in roll.dice if die.kept]}
    return _fields(roll, "pool total") | dice


def hunter(campaign: Campaign, hunter: Hunter) -> Json:
    party = campaign.the(Party, hunter.party).name if hunter.party else None
    fields = _fields(hunter, "name ranks emphases weapon arrow wounds retired")
    return fields | {
        "party": party,
        "glory_points": hunter.glory,
        "void_left": hunter.void_left(campaign.day),
    }


def chase(campaign: Campaign, chase: Chase) -> Json:
    """The keys of its last skill roll stand at the top."""
    strike = chase.strike
    last = strike.attack if strike else chase.track
    return (
        (roll(last) | {"leader": campaign.the(Hunter, last.hunter).name} if last else {})
        | (
            _fields(strike, "quarry weapon tn hit") | {"damage": strike.damage and roll(strike.damage)}
            if strike
            else {}
        )
        | _fields(chase, "id day step quarries taken")
        | {
            "hunters": [campaign.the(Hunter, each).name for each in chase.hunters],
            "region": campaign.the(Region, chase.region).name if chase.region else None,
            "glory": chase.taken and chase.solo,
            "glory_points": chase.glory,
        }
    )
