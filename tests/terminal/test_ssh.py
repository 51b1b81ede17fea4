"""A dropped SSH connection, through an sshd of the test's own on a loopback port."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.processes import PROGRAM
from tests.pty_terminal import Terminal

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh") and (os.geteuid() or Path("/run/sshd").is_dir())),
    reason="needs OpenSSH's sshd and ssh, and for root the folder /run/sshd",
)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def ssh(tmp_path):
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = (
        f"ListenAddress=127.0.0.1 Port={port} HostKey={tmp_path}/host AuthorizedKeysFile={tmp_path}/user.pub"
    )
    server += (
        " PidFile=none StrictModes=no UsePAM=no PasswordAuthentication=no PermitRootLogin=prohibit-password"
    )
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    client = f"UserKnownHostsFile={tmp_path}/known IdentitiesOnly=yes IdentityAgent=none BatchMode=yes"
    log = tmp_path / "sshd.log"
    with subprocess.Popen(
        [SSHD, "-D", "-f", "/dev/null", "-E", log, *(f"-o{each}" for each in server.split())]
    ) as sshd:
        try:
            until(lambda: log.exists() and "listening" in log.read_text())
            options = [f"-o{each}" for each in client.split()]
            yield [
                "ssh",
                "-t",
                "-F",
                "/dev/null",
                *options,
                "-i",
                tmp_path / "user",
                "-p",
                port,
                f"{getpass.getuser()}@127.0.0.1",
            ]
        finally:
            sshd.terminate()


def gone(pid):
    """A process with no parent left to reap it lingers as a zombie."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False)
    return state.stdout.strip()[:1] in ("", "Z")


def test_a_hunt_cut_off_between_its_dice_is_finished_on_the_next_login(glass, ssh, tmp_path):
    command = (
        f"echo $$ > {tmp_path}/pid; LANG=C.UTF-8 XDG_CONFIG_HOME={tmp_path} exec {PROGRAM} -c {glass.folder}"
    )
    with Terminal(*ssh, command) as first:
        first.sees("next decision")
        first.type("hwa\rgre\r\r", "set out after Great Stag")
        first.type("n", "The Save")
        first.type("4 4\r", "The 4-in-6")
        pid = (tmp_path / "pid").read_text().strip()
        assert not gone(pid)
        first.process.kill()
    until(lambda: gone(pid))
    with Terminal(*ssh, command) as second:
        second.sees("passed: roll the d6")
        second.type("n", "4+4 +2 = 10")
        second.type("2\r\r", "gone from the world")
    assert glass.count("Great Stag") == 0


def test_the_manuals_login_for_players_runs_their_screen_and_nothing_else(glass, ssh, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "players.md").read_text("utf-8")
    [recipe] = re.findall(r"```authorized_keys\n(.*?) ssh-ed25519", manual)
    recipe = recipe.replace("/usr/local/bin/gamewarden", PROGRAM).replace("/srv/marches", str(glass.folder))
    keys = tmp_path / "user.pub"
    keys.write_text(f"{recipe} {keys.read_text()}")
    glass("note 'The duke is a wolf'")
    asked = f"touch {tmp_path}/ran; {PROGRAM} -c {glass.folder} log"

    with Terminal(*ssh, asked) as player:
        player.sees("Wardens", "Story")
        glass("note 'Bells ring' --public")
        player.type("\x1a\x1c\x11:!sh\r", "Bells ring")
        player.type("q", "closed")
        assert player.process.wait(10) == 0

    def without_terminal(*options, command=()):
        words = [*map(str, ssh[:-1]), "-T", *options, ssh[-1], *command]
        return subprocess.run(
            words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60, check=False
        )

    plain = without_terminal(command=[asked])
    assert plain.returncode == 1 and "needs a terminal" in plain.stderr
    tunnel = without_terminal("-W", f"127.0.0.1:{ssh[ssh.index('-p') + 1]}")
    assert "administratively prohibited" in tunnel.stderr
    assert not (tmp_path / "ran").exists()
    assert "duke" not in player.sent.decode() + plain.stdout
