"""Finding Calendarium's data in an Obsidian vault."""

from pathlib import Path

from rules.base.refusal import Refusal

_PLUGINS = ("calendarium", "fantasy-calendar")  # the second is its former name
# A vault's settings folder may be renamed, and the GM may point at any folder on the way down.
_PLACES = (
    ".obsidian/plugins/{}/data.json",
    ".*/plugins/{}/data.json",
    "plugins/{}/data.json",
    "{}/data.json",
)


def calendarium_data(vault: Path) -> Path:
    found = [
        path for name in _PLUGINS for place in _PLACES for path in sorted(vault.glob(place.format(name)))
    ]
    if vault.name in _PLUGINS:
        found.append(vault / "data.json")
    for path in found:
        if path.is_file() and path.resolve().is_relative_to(vault.resolve()):
            return path
    raise Refusal(
        f"The folder “{str(vault)[-200:]}” has no Calendarium data in .obsidian/plugins. "
        "Give the top folder of the vault, or a calendar file."
    )
