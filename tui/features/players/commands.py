"""Commands for what the players are shown."""

import gc
import shlex
import sys

import click

from rules.base.refusal import Refusal
from rules.hexes.picture import Picture
from rules.players.projection import Projection, Recap, RecapRequest
from rules.state.campaign import World
from saves.exports.chat import in_one_text
from saves.handouts.files import FORMATS, format_of, handout
from saves.handouts.json_output import sheet_json, story_json
from saves.handouts.markdown import chat_messages
from saves.handouts.outline import Outline, sheet_outline, story_outline
from saves.live_view import Follower
from saves.locations import preferences
from tui.cli.base import Reply, Session, command
from tui.cli.json_output import Json
from tui.cli.options import arg, flag, opt
from tui.cli.output import OUT, format_option, print_or_write

_FORMAT = format_option(FORMATS, "By default md, or what --out ends in.")


def _hand_out(
    outline: Outline, picture: Picture | None, data: Json, form: str | None, out: str | None, force: bool
) -> Reply:
    """Print a handout or write it to a file. Printed Markdown is for a chat, so it comes in parts."""
    form = form or format_of(out)
    text = handout(outline, form, picture)
    if form == "html":
        data["html"] = text
    elif out is None:
        data |= {"markdown": text, "parts": chat_messages(outline)}
        text = in_one_text(data["parts"])
    return print_or_write(text, data, out, force, public=True)


def _left_out_reply(world: World, recap: Recap, party: str) -> Reply:
    from tui.features.players.left_out import left_out

    rows = [
        {"kind": deed.record.noun, "id": deed.record.id, "day": deed.day, "text": world.render(deed.text)}
        for deed in left_out(world, recap)
    ]
    lines = [f"{row['kind']} {row['id']}, day {row['day']}: {row['text']}" for row in rows]
    name = shlex.quote(party)
    how = (
        f"To share one: notes edit ID --for {name}, or raid edit ID --tell {name}. Name all who are to know."
    )
    return Reply(rows, [*lines, how] if rows else ["Nothing is left out."])


@command(
    "recap Wardens --since 0",
    arg("party"),
    opt("--since", "DAY", "A day, or “evening 3”. By default, since their last evening's mark."),
    opt("--until", "DAY", "A day, or “evening 3”. By default, their own day."),
    opt("--evening", "N", "One evening, from its mark to the next."),
    flag("--all whole", "From the beginning."),
    flag("--left-out private", "For the GM: list the private notes and raids that it leaves out, instead."),
    _FORMAT,
    *OUT,
)
def recap(
    session: Session,
    party: str,
    private: bool,
    form: str | None,
    out: str | None,
    force: bool,
    request: RecapRequest,
) -> Reply:
    """Print what a party did and learned, with no spoilers, as Markdown."""
    projection = Projection.named(session.world(), session.ledger.past, party)
    recap = projection.recap(request)
    if private:
        return _left_out_reply(session.ledger.campaign, recap, party)
    story = recap.story
    data = story_json(story) if session.as_json else {}
    return _hand_out(story_outline(story), None, data, form, out, force)


@command("knowledge Wardens --out wardens.html", arg("party"), _FORMAT, *OUT)
def knowledge(session: Session, party: str, form: str | None, out: str | None, force: bool) -> Reply:
    """Print what a party knows, as Markdown, or as one web page with their map."""
    projection = Projection.named(session.world(), session.ledger.past, party)
    sheet, picture = projection.sheet(), projection.map()
    return _hand_out(sheet_outline(sheet), picture, sheet_json(sheet, picture), form, out, force)


@command("watch Wardens", arg("party"))
def watch_party(session: Session, party: str) -> Reply | None:
    """Show a party its date, map, story and sheet, as you play. It only reads the campaign."""
    follower = Follower(session.folder, party)
    if session.as_json:
        view = follower.look()
        return Reply(sheet_json(view.sheet, view.map) | {"story": story_json(view.story)}, [])
    if session.scripted or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The players' screen needs a terminal. Over SSH, use ssh -t.")
    gc.disable()  # until the first frame: start-up allocates long-lived objects, so collection is wasted
    follower.look()  # so that any refusal is printed before the UI takes over the screen
    from tui.watch.app import watch

    usual = preferences()
    watch(follower.look, usual.theme, usual.ascii or click.get_current_context().find_root().params["ascii"])
    return None
