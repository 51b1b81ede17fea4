"""Textual's driver for Linux and macOS, with our own key parser and safe handling of suspend and resume."""

import codecs
import os
import select
import signal
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from tui.kit.keyboard import SEQUENCE_TIMEOUT, Keyboard
from tui.kit.updates import shortened_styles

_POLL_SECONDS = 0.05
_ALTERNATE_SCREEN, _HIDE_CURSOR = "\x1b[?1049h", "\x1b[?25l"


class Driver(LinuxDriver):
    def write(self, data: str) -> None:
        super().write(shortened_styles(data))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._modes: list[Any] | None = None  # the terminal's settings, while the screen is ours
        self._keyboard = Keyboard()
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        super().__init__(*args, **kwargs)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._key_thread and self._key_thread.is_alive():  # it is not, after `bg`
            self._modes = termios.tcgetattr(self.fileno)

    def suspend_application_mode(self) -> None:
        if self._modes is not None:
            self._modes = None
            super().suspend_application_mode()

    def disable_input(self) -> None:
        """Stop reading keys. Textual also discards unread keys, which suits an exit but not a pause."""
        if self._modes is not None:
            super().disable_input()
        elif self._key_thread:
            self._disable_mouse_support()
            self.exit_event.set()
            self._key_thread.join()
            self.exit_event.clear()

    @contextmanager
    def no_automatic_restart(self) -> Iterator[None]:
        """Restore the terminal's settings afterwards, since an editor that is killed does not."""
        with super().no_automatic_restart():
            yield
        if self.attrs_before:
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)

    def _sigcont_application(self, *_: object) -> None:
        if not self._auto_restart:
            return
        if self._modes is None:
            self.resume_application_mode()
        else:
            # SIGSTOP gave no warning, so the keyboard is still being read. But a shell has had the terminal.
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._modes)
        self._loop.call_soon_threadsafe(self._restore_screen)

    def _restore_screen(self) -> None:
        if self._modes is None:
            return
        self.write(_ALTERNATE_SCREEN + _HIDE_CURSOR)
        self._enable_mouse_support()
        self._enable_bracketed_paste()
        self._disable_line_wrap()
        signal.raise_signal(signal.SIGWINCH)
        self._app.refresh(layout=True)

    def _has_input(self, seconds: float) -> bool:
        return bool(select.select([self.fileno], [], [], seconds)[0]) and not self.exit_event.is_set()

    def _read(self) -> str:
        try:
            data = os.read(self.fileno, 1 << 16)
        except OSError:
            data = b""
        if not data:  # the terminal has gone, and the app will notice
            self.exit_event.wait(_POLL_SECONDS)
        return self._decoder.decode(data)

    def _timed_out(self, silence: float) -> bool:
        """Return whether the keyboard has waited long enough for the rest of a sequence."""
        timeout = self._keyboard.timeout
        if timeout and getattr(self._app, "slow_escape", False):
            timeout = max(timeout, SEQUENCE_TIMEOUT)
        return timeout is not None and silence >= timeout and not self._has_input(0)

    def run_input_thread(self) -> None:
        # Until now the terminal was turning each Enter that was typed ahead into a line feed.
        text = self._read().replace("\n", "\r") if self._has_input(0) else ""
        last_input = monotonic()
        while True:
            messages = []
            if text:
                last_input = monotonic()
                messages = list(self._keyboard.feed(text))  # all at once, so that they bear the same time
            elif self._timed_out(monotonic() - last_input):
                messages = self._keyboard.flush()
            for message in messages:
                self.process_message(message)
            if self.exit_event.is_set():
                return
            text = self._read() if self._has_input(_POLL_SECONDS) else ""
