"""Opens the installed UI in a pty, waits for some text on its screen, and quits it. TEXT comes first."""

import os
import pty
import signal
import sys
import termios

text, *options = sys.argv[1:]
process, terminal = pty.fork()
if not process:
    termios.tcsetwinsize(0, (24, 80))
    os.execvpe("gamewarden", ["gamewarden", *options], {**os.environ, "TERM": "xterm-256color"})

signal.alarm(60)
screen, seen = b"", False
try:
    while chunk := os.read(terminal, 65536):
        screen += chunk
        if not seen and text.encode() in screen:
            seen = True
            os.write(terminal, b"q")
except OSError:  # how Linux says that the program has ended
    pass
if os.waitpid(process, 0)[1] or not seen:
    sys.exit(f"The UI did not show “{text}” and quit cleanly. It ended with: {screen[-2000:]!r}")
