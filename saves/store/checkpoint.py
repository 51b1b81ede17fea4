"""A cache of the campaign as of one entry, so that opening replays little. It is safe to delete."""

from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from rules.records.kinds import AnyRecord
from rules.state.campaign_state import CampaignState
from saves.store.journal import Journal, stamp
from saves.store.layout import file_name
from saves.store.storage import Writer
from saves.store.upgrade import FORMAT

T = TypeVar("T")

EVERY = 50  # entries
LARGE_ENTRY = 50_000  # bytes: one this large is slower to replay than the cache is to write


class _Cache(msgspec.Struct):
    format: int
    number: int
    mark: int
    sealed: list[tuple[int, int]]  # size and time of each full file, so that damage to one is noticed
    last_ids: dict[str, int]
    records: list[AnyRecord]


def cache_data(cache: msgspec.Struct) -> bytes:
    """Return the content of a cache file: a checksum, and then MessagePack."""
    data = msgspec.msgpack.encode(cache)
    return crc32(data).to_bytes(4) + data


def read_cache(path: Path, kind: type[T]) -> T | None:
    """Return a cache, or None if it is missing, damaged or of another shape."""
    try:
        data = memoryview(path.read_bytes())
        if data[:4] != crc32(data[4:]).to_bytes(4):
            return None
        return msgspec.msgpack.decode(data[4:], type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def _path(journal: Journal) -> Path:
    return journal.folder / "checkpoint.cache"


def _sealed(journal: Journal) -> list[tuple[int, int]]:
    """Return the size and time of each closed journal file."""
    folder = str(journal.folder)
    return [stamp(f"{folder}/{file_name(first)}")[:2] for first in journal.manifest.files[:-1]]


def save(journal: Journal, writer: Writer, campaign: CampaignState) -> None:
    """Write the campaign to the cache, as of the last entry of the journal."""
    head = journal.head.number
    cache = _Cache(
        FORMAT, head, journal.mark(head), _sealed(journal), campaign.last_ids, list(campaign.records())
    )
    writer.write(_path(journal), cache_data(cache), durable=False)


def load(journal: Journal) -> tuple[CampaignState, int]:
    """Return the cached campaign and the number of its last entry, or an empty one and 0."""
    campaign = CampaignState()
    cache = read_cache(_path(journal), _Cache)
    if (
        cache is None
        or not cache.format == journal.manifest.format == FORMAT  # an older cache holds older records
        or not 0 < cache.number <= journal.head.number
        or cache.sealed != _sealed(journal)[: len(cache.sealed)]
        or cache.mark != journal.mark(cache.number)
    ):
        return campaign, 0
    for record in cache.records:
        campaign.hold(record)
    campaign.last_ids = cache.last_ids
    return campaign, cache.number
