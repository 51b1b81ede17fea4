"""The user's data, settings and state folders, the default campaign, and other preferences."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from rules.base.refusal import Refusal
from saves.codepages import decoded
from saves.store.disk import write_atomically
from saves.store.layout import is_campaign
from saves.store.permissions import PRIVATE

if TYPE_CHECKING:
    from platformdirs import PlatformDirsABC

RECENT = 9


class Preferences(msgspec.Struct, frozen=True):
    recent: tuple[str, ...] = ()  # campaigns, the default first
    theme: str = ""
    ascii: bool = False


def path_from(text: str) -> Path:
    """Return a path that the GM typed, with ~ expanded."""
    if not text.strip() or "\0" in text:
        raise Refusal("The path is empty or holds a character that no path can. Type it again.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for an unknown user)


def _user_folders() -> "PlatformDirsABC":
    from platformdirs import PlatformDirs  # late: it is slow to import, and a command with -c needs none

    return PlatformDirs("gamewarden", appauthor=False)


def fresh_folder(name: str) -> Path:
    """Return an unused path for a new campaign in the user's data folder, which an uninstall leaves alone."""
    home = _user_folders().user_data_path
    path, number = home / name, 1
    while path.exists():
        number += 1
        path = home / f"{name} {number}"
    return path


def _settings(name: str) -> Path:
    return _user_folders().user_config_path / name


def state_file(name: str) -> Path:
    """Return the path of a file in the user's state folder, such as a draft. Save it with `write_private`."""
    return _user_folders().user_state_path / name


def write_private(path: Path, data: bytes) -> None:
    """Replace a settings or state file atomically, so that only its owner can read it. Raises OSError."""
    PRIVATE.make_folder(path.parent)
    PRIVATE.apply(path.parent)  # earlier releases left it open
    write_atomically(path, data, PRIVATE, durable=False)


def preferences() -> Preferences:
    """Return the saved preferences, or the defaults if they cannot be read."""
    try:
        return msgspec.json.decode(_settings("habits.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, msgspec.DecodeError):
        return Preferences()


def save_preferences(**changes: object) -> str:
    """Save changed preferences. Return why they could not be saved, or "": that must not stop play."""
    old, path = preferences(), _settings("habits.json")
    if (new := msgspec.structs.replace(old, **changes)) != old:
        try:
            write_private(path, msgspec.json.encode(new))
        except OSError as error:
            return f"{path.parent}: {error.strerror}"
        except UnicodeError:
            return "its path is not valid text"
    return ""


def remember_campaign(folder: Path) -> list[str]:
    """Make a campaign the default. Return a warning if a later command without -c would not open it."""
    recent = preferences().recent
    cause = save_preferences(recent=tuple(dict.fromkeys((str(folder.resolve()), *recent)))[:RECENT])
    if not cause:
        named = os.environ.get("GAMEWARDEN_CAMPAIGN")
        if named and path_from(named).resolve() != folder.resolve():
            return [f"GAMEWARDEN_CAMPAIGN is set, so commands use {named} until you unset it."]
        return []
    other = f", or they will use {recent[0]}" if recent else ""
    return [f"Could not remember this campaign ({cause}). Give later commands -c {folder}{other}."]


def is_default(folder: Path) -> bool:
    return preferences().recent[:1] == (str(folder.resolve()),)


def recent_campaigns() -> list[Path]:
    """Return the recent campaigns that still exist, the default first."""
    return [path for path in map(Path, preferences().recent) if is_campaign(path)]


def chosen_campaign(given: str | None) -> Path | None:
    """Return the campaign given, else $GAMEWARDEN_CAMPAIGN, else the default."""
    if given is None:
        given = os.environ.get("GAMEWARDEN_CAMPAIGN") or next(iter(preferences().recent), None)
    return None if given is None else path_from(given)


def keys_file() -> Path:
    return _settings("keys.toml")


def custom_keys() -> dict[str, str]:
    """Return the GM's key bindings, by action name."""
    try:
        return msgspec.toml.decode(decoded(keys_file().read_bytes())[0], type=dict[str, str])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, msgspec.DecodeError, Refusal) as error:
        raise Refusal(
            f'{keys_file()} is not used ({error}). Write one key a line, as in hunt = "H".'
        ) from None
