"""Records as JSON."""

from typing import Any

from rules.base.record import Named
from rules.state.campaign import Campaign
from tui.text.phrases import record_name, record_names

Json = dict[str, Any]  # scripts rely on the keys that the manual shows


def fields_of(record: object, names: str) -> Json:
    """Return some attributes of a record, named with spaces between."""
    return {name: getattr(record, name) for name in names.split()}


def names_of(campaign: Campaign, record: object, **kinds: type[Named]) -> Json:
    """Return the attributes that refer to other records, as a name, a list of names, or None."""
    found: Json = {}
    for key, kind in kinds.items():
        ids = getattr(record, key)
        if isinstance(ids, int):
            found[key] = record_name(campaign, kind, ids) or None
        else:
            found[key] = record_names(campaign, kind, ids)
    return found
