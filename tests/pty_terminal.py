"""A program in a real pseudo-terminal, with pyte to read its screen."""

import os
import re
import select
import struct
import subprocess
import time

import pyte
import pytest

fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))  # Windows has none of these


class Terminal:
    def __init__(self, *command, size=(80, 24), before=None, **env):
        def start():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before:
                before()

        self.fd, child = pty.openpty()
        self.screen, self.sent = pyte.Screen(*size), b""
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        usual = {
            key: value
            for key, value in os.environ.items()
            if key not in ("COLORTERM", "COLUMNS", "LINES", "TMUX")
        }
        env = usual | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | env
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=child,
            stdout=child,
            stderr=child,
            env=env,
            start_new_session=True,
            preexec_fn=start,
        )
        os.close(child)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self, seconds):
        """Whatever comes first within the time."""
        try:
            data = os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], seconds)[0] else b""
        except OSError:  # the program has gone
            data = b""
        self.sent += data
        return data

    def drain(self, quiet=0.3):
        """All that comes until the program falls quiet."""
        data = b"".join(iter(lambda: self.read(quiet), b""))
        self.feed(data)
        return data

    def feed(self, data):
        # pyte takes the kitty keyboard requests for text.
        self._stream.feed(re.sub(rb"\x1b\[[<>][0-9]*u", b"", data))

    @property
    def text(self):
        return "\n".join(
            "".join(self.screen.buffer[y][x].data for x in range(self.screen.columns))
            for y in range(self.screen.lines)
        )

    def sees(self, *texts, patience=30):
        deadline = time.monotonic() + patience
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, f"{texts} never showed:\n{self.text}"
            self.feed(self.read(0.1))

    def type(self, keys, *texts):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())
        self.sees(*texts)

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()
