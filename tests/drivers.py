"""A GM at the table: one who types commands, and one who presses keys."""

import asyncio
import shlex
from contextlib import asynccontextmanager

import pytest
from textual import events

import tui
from rules import Refusal
from saves.store.ledger import Ledger


class GM:
    """`gm("hunt save 1 --dice 3,4")` runs a command, and gives back its JSON."""

    def __init__(self, folder, options="--world empty"):
        self.folder = folder
        if options is not None:
            self(f"new {shlex.quote(str(folder))} --seed 1 {options}")

    def __call__(self, *lines):
        for line in lines:
            answer = tui.run(*shlex.split(line), campaign=self.folder)
        return answer

    @property
    def ledger(self):
        return Ledger(self.folder)

    def refused(self, line, *words):
        """The command is refused in these words, and writes nothing."""
        before = self.ledger.head
        with pytest.raises(Refusal) as caught:
            self(line)
        assert all(word in str(caught.value) for word in words), caught.value
        assert self.ledger.head == before

    def count(self, creature, region=None, on=""):
        shown = self(f"population show '{creature}' {on and f'--on {on}'}")
        return shown["regions"][region] if region else shown["total"]

    def hunt(self, dice, who="Band boar Wood", find_die=1):
        """Plays a search up to its Save."""
        started = self(f"hunt start {who}")
        self(f"advance {started['due'] - self('status')['day']}")
        return self(f"hunt save {started['id']} --dice {dice} --find-die {find_die}")

    def log(self):
        return [entry["text"] for entry in self("log")]


class Player:
    """Drives the real screens through Textual's Pilot."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.presses = 0

    async def keys(self, *keys):
        """Each is a key's name, such as enter, or text to type after a leading apostrophe."""
        for key in keys:
            for each in key[1:] if key.startswith("'") and len(key) > 1 else [key]:
                self.presses += 1
                self.app.post_message(events.Key(each, each if len(each) == 1 else None))
            if key in ("enter", "ctrl+s"):
                await self.settle()
        await self.settle()

    async def settle(self):
        while True:
            done = asyncio.Event()
            self.app.call_later(done.set)
            await asyncio.wait_for(done.wait(), 120)  # an app that has crashed never answers
            reading = self.app.ui.ready and not self.app.ui.damage and self.app.ui.page.needs_more
            if not (len(self.app.workers) or self.app.ui.busy or reading):
                break
            await asyncio.sleep(0.005)
        await self.pilot.pause(0)

    async def look(self):
        """The screen as text, once it has stopped changing."""
        for _ in range(2):
            await self.settle()
            await self.pilot.pause()
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    async def sees(self, *texts):
        screen = await self.look()
        flowing = " ".join(screen.replace("│", " ").split())
        assert all(text in screen or text in flowing for text in texts), f"{texts} not all in:\n{screen}"

    async def click(self, text):
        lines = (await self.look()).splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))


@asynccontextmanager
async def playing(folder=None, size=(80, 24), ascii=False):
    from tui.app import Gamewarden

    async with Gamewarden(folder and str(folder), ascii).run_test(size=size) as pilot:
        try:
            yield Player(pilot)
        finally:
            for error in pilot.app.ui.errors:  # the app survives a bug of its own, but a test must not
                raise error


def all_actions():
    """Return every action of the UI, by name."""
    from tui.registry import FEATURES
    from tui.shell.loading import Features

    features = Features(list(FEATURES))
    features.load_all()
    return features.actions
