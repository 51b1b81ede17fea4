"""Output that cannot be written, input that is closed, and settings that cannot be kept."""

import subprocess
from pathlib import Path

import pytest

from tests.processes import PROGRAM, posix_only

pytestmark = posix_only
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full here")


def shell(gm, line):
    command = f"set -o pipefail; '{PROGRAM}' -c '{gm.folder}' {line}"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, timeout=60, check=False)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@needs_full
@pytest.mark.parametrize("line", ["note x", "undo --json", "backup one.zip", "export hunts --out hunts.csv"])
def test_what_was_saved_is_said_to_be_saved_though_the_output_is_full(gm, line):
    done = shell(gm, f"{line} >/dev/full")
    assert (done.returncode, "was saved" in done.stderr, "again" in done.stderr) == (0, True, False)


@needs_full
def test_output_that_was_the_whole_point_fails_when_it_is_full(gm):
    done = shell(gm, "export regions >/dev/full")
    assert (done.returncode, "No space left" in done.stderr) == (1, True)


@pytest.mark.parametrize("end", ["| head -1", ">&-", pytest.param("&>/dev/full", marks=needs_full)])
def test_a_script_finishes_though_nobody_reads_it(empty, end):
    Path("script").write_text("".join(f"note {number}\nstatus\n" for number in range(20)))
    assert shell(empty, f"run script {end}").returncode == 0
    assert empty.log()[1:] == [str(number) for number in range(20)]


@pytest.mark.parametrize(
    "line, code", [("note x <&- >&- 2>&-", 0), ("<&-", 1), ("run - <&-", 1), ("note <&-", 2)]
)
def test_a_closed_stream_gives_the_action_or_a_refusal(empty, line, code):
    assert shell(empty, line).returncode == code
    assert empty.log()[1:] == ([] if code else ["x"])


def test_new_says_when_it_cannot_remember_the_campaign(empty, tmp_path, monkeypatch):
    (tmp_path / "in the way").touch()
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "in the way"))
    [warning] = empty("new three")["warnings"]
    assert "Could not remember" in warning and "-c three" in warning
