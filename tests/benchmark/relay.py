"""`python relay.py SECONDS COMMAND...` runs a command in a second pty, with a delay in each direction."""

import fcntl
import os
import pty
import select
import sys
import termios
import tty
from collections import deque
from time import monotonic


def relay(delay, command):
    tty.setraw(0)
    size = fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
    child, far_end = pty.fork()
    if not child:
        fcntl.ioctl(0, termios.TIOCSWINSZ, size)
        os.execv(command[0], command)
    targets, in_flight = {0: far_end, far_end: 1}, deque()
    while True:
        wait = max(in_flight[0][0] - monotonic(), 0) if in_flight else None
        for source in select.select(list(targets), [], [], wait)[0]:
            in_flight.append((monotonic() + delay, targets[source], os.read(source, 1 << 16)))
        while in_flight and in_flight[0][0] <= monotonic():
            _, target, data = in_flight.popleft()
            while data:
                data = data[os.write(target, data) :]


if __name__ == "__main__":
    relay(float(sys.argv[1]), sys.argv[2:])
