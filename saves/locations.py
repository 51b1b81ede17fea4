"""Where campaigns live, and what is remembered between evenings."""

import os
import sys
from pathlib import Path

import msgspec

from rules.base.refusal import Refusal
from saves.store.layout import is_campaign

RECENT = 9


class Preferences(msgspec.Struct, frozen=True):
    recent: tuple[str, ...] = ()  # campaigns, the last opened first
    theme: str = ""
    ascii: bool = False


def path_from(text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise Refusal("The path is empty or holds a character that no path can. Type it again.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for an unknown user)


def fresh_folder(name: str) -> Path:
    """A place for a new campaign in the platform's data folder, where an uninstall does not reach."""
    from platformdirs import user_data_path  # late, as it is slow to import

    home = user_data_path("gamewarden", appauthor=False)
    return next(
        path for n in range(1, 10**6) if not (path := home / (name if n == 1 else f"{name} {n}")).exists()
    )


def _settings(name: str) -> Path:
    # Every command comes here, and platformdirs is slow to import. Linux's rule is short.
    home = Path(os.environ.get("XDG_CONFIG_HOME") or Path(os.environ.get("HOME", ""), ".config"))
    if sys.platform == "linux" and home.is_absolute():
        return home / "gamewarden" / name
    from platformdirs import user_config_path

    return user_config_path("gamewarden", appauthor=False) / name


def preferences() -> Preferences:
    try:
        return msgspec.json.decode(_settings("habits.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, msgspec.DecodeError):
        return Preferences()


def remember(**changes: object) -> str:
    """A preference that cannot be saved is no reason to stop play. Returns the cause, if it cannot."""
    old, path = preferences(), _settings("habits.json")
    if (new := msgspec.structs.replace(old, **changes)) != old:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            staged = path.with_suffix(f".{os.getpid()}")
            staged.write_bytes(msgspec.json.encode(new))
            staged.replace(path)
        except OSError as error:
            return f"{path.parent}: {error.strerror}"
        except UnicodeError:
            return "its path is not valid text"
    return ""


def remember_campaign(folder: Path) -> list[str]:
    """Returns a warning if the next command, given no campaign, would not open this one."""
    recent = preferences().recent
    cause = remember(recent=tuple(dict.fromkeys((str(folder.resolve()), *recent)))[:RECENT])
    if not cause:
        return []
    other = f", or they will use {recent[0]}" if recent else ""
    return [f"Could not remember this campaign ({cause}). Give later commands -c {folder}{other}."]


def recent_campaigns() -> list[Path]:
    return [path for path in map(Path, preferences().recent) if is_campaign(path)]


def chosen_campaign(given: str | None) -> Path | None:
    """The one given, else $GAMEWARDEN_CAMPAIGN, else the one last opened."""
    text = (
        given
        if given is not None
        else os.environ.get("GAMEWARDEN_CAMPAIGN") or next(iter(preferences().recent), None)
    )
    return None if text is None else path_from(text)


def keys_file() -> Path:
    return _settings("keys.toml")


def own_keys() -> dict[str, str]:
    """The GM's keys, by action."""
    try:
        text = keys_file().read_text("utf-8-sig")
        import tomllib  # late, as most have no such file

        return msgspec.convert(tomllib.loads(text), dict[str, str])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise Refusal(
            f'{keys_file()} is not used ({error}). Write one key a line, as in hunt = "H".'
        ) from None
