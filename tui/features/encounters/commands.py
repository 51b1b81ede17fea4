"""Commands for encounter tables."""

from rules.encounters import tables
from rules.encounters.creatures_met import RolledEncounter, creatures_named
from rules.encounters.rolling import record_encounter
from rules.encounters.tables import TableRequest
from rules.records.world import Table
from rules.state.campaign import World
from tui.cli.advances import kill_hints, last_kill_hints
from tui.cli.base import Answer, Reply, Session, command, reply
from tui.cli.json_output import Json, fields_of
from tui.cli.named import named_commands
from tui.cli.options import EDIT_DAY, RENAME, arg, flag, many, opt
from tui.features.encounters.wording import table_lines, table_listing


def table_json(world: World, table: Table) -> Json:
    """Return a table and its rows as JSON."""
    return fields_of(table, "name dice retired") | {
        "rows": [fields_of(row, "low high text table notes") for row in table.rows]
    }


table = named_commands(
    Table, "Encounter tables, each named for its biome.", "forest", table_listing, table_lines, table_json
)

_TABLE = (
    opt("--dice", "DICE", "Such as 2d6. By default they follow from the rows."),
    many(
        "--row rows", "TEXT", "A roll and its result. Text after %% is a note that players never see.", "\n"
    ),
)


@table.subcommand('table add ruins --row "1-4 2d4 rats" --row "5-6 -> forest"', arg("name"), *_TABLE)
def add_table(session: Session, request: TableRequest) -> Answer:
    """Add an encounter table."""
    return session.ledger.do(tables.add_table, request)


@table.subcommand("table edit forest --name woods", arg("table"), RENAME, *_TABLE, EDIT_DAY)
def edit_table(session: Session, table: str, request: TableRequest) -> Answer:
    """Change or rename a table. Rows that are given replace all the old ones."""
    return session.ledger.do(tables.edit_table, table, request)


@command(
    "encounter forest --roll 7",
    arg("biome"),
    opt("--roll", "N", "The total that you rolled with real dice."),
    flag("--record", "Write it in the journal."),
    opt("--party", "PARTY", "Record it in this party's history and recap."),
    opt("--region --in region", "REGION", "Record it in this region. By default, where the party is."),
    flag("--anyway", "Use a typed roll even if its creature is dead or hunted out."),
)
def encounter(
    session: Session,
    biome: str,
    roll: int | None,
    record: bool,
    party: str | None,
    region: str | None,
    anyway: bool,
) -> Reply:
    """Roll on a biome's encounter table."""
    world = session.world()
    act = session.ledger.do if record or party or region else session.ledger.preview
    done = act(record_encounter, biome, roll, party, region, anyway)
    text = done.value.text
    hints = kill_hints(world, RolledEncounter(text, 0, 0, world.day))
    if party or region:
        hints = last_kill_hints(session.ledger)
    seen = [{"name": creature.name, "count": number} for creature, number in creatures_named(world, text)]
    return reply(done, hints, result=text, roll=done.value.roll, notes=done.value.notes, creatures=seen)
