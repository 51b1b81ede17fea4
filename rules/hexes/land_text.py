"""Telling the words for a hex's land, which players see, from the GM's prose, which they must not."""

import re
from functools import lru_cache
from itertools import takewhile

from rules.hexes.lands import Ground, guess_ground, is_land_word, land_words

SECRET_MARK = "%%"  # in a hex's land, what follows it is the GM's alone
_PHRASE_END = r"(\s[-–—|]\s|[.;:!?](?:\s|$)|\s?[(\[]|[)\]]|[–—])"
# Words that may stand among land words, and give nothing away.
_QUALIFIERS = (
    "and|with|dense|light|deep|thick|thin|sparse|dark|old|ancient|rolling|low|high|flat|steep|dry|wet|salt"
    "|cold|mixed|dead|river|trail|lightly|heavily|densely|tall|tropical|temperate|boreal|coniferous"
    "|extinct|active"
)
_PROSE = (
    r"[.;:!?(\[\n–—]| - |(?:\S+ ){5}|(?<! of) (?:an?|the|where|with|is|are|has|here|in|near|under|who|that)\b"
)
_SENTENCE_WORDS = {"a", "an", "the", "of", "is", "are", "in", "on", "with", "here", "and", "to", "has", "by"}
# Words for a place in the land, as a map's icons give them: "jungle ruin", "hill cave".
_PLACE_WORDS = (
    r"(?i)[\w-]*\b(?:ruin|cave|cavern|dungeon|mine|lair|tomb|crypt|barrow|shrine|temple|monastery|tower|keep"
    r"|castle|fort|fortress|camp|hut|house|inn|thorp|hamlet|village|town|city|cities|law|chaos)s?\b[\w-]*"
)


def without_places(land: str) -> str:
    """Return a hex's land without the words that would give a secret place away."""
    bare, count = re.subn(_PLACE_WORDS, "", land)
    if not count:
        return land
    return re.sub(r"(?:(?:^| )(?:and|with|an?|the)|[ ,/])+$", "", " ".join(bare.split())).strip(" ,/")


def _all_land_words(text: str) -> bool:
    return all(is_land_word(word) or re.fullmatch(_QUALIFIERS, word) for word in land_words(text[:200]))


@lru_cache(maxsize=4096)
def is_only_land(text: str) -> bool:
    """Return whether the text names a kind of land and nothing else, so that players may see it."""
    is_plain = len(text) < 60 and not re.search("[0-9]", text)
    return is_plain and _all_land_words(text) and guess_ground(text) is not None


def split_land(text: str) -> tuple[str, str]:
    """Return the land that one of a text's first phrases names, and the text without it.

    Failing that, the first phrase may end or start with land, as Owl Wood does. The text then stays whole.
    """
    pieces = re.split(_PHRASE_END, text, maxsplit=3)
    for index in range(0, min(len(pieces), 6), 2):
        phrase = pieces[index]
        land, _, after = (phrase, "", "") if is_only_land(phrase) else phrase.partition(",")
        if is_only_land(land):
            before = "".join(pieces[:index]).rstrip(" ([|:–—-")
            rest = "".join([after, *pieces[index + 1 :]])
            rest = rest.lstrip(" .:;)]|–—-")
            return land.strip(), f"{before} {rest}".strip()
    words = pieces[0].split()
    if 0 < len(words) <= 4 and is_land_word(words[-1].lower()):
        return words[-1].lower(), text
    for count in (3, 2, 1):  # "forest with a hermit", but not "Sea Hag's hut"
        if is_only_land(land := " ".join(words[:count])) and is_land_word(words[:count][-1].lower()):
            return (land, text) if guess_ground(land) is not Ground.WATER or land.islower() else ("", text)
    return "", text


def _split_remark(text: str) -> tuple[str, str]:
    """Split off what follows the land in a few words, as in "Swamp, a witch" or "Plains goblin camp"."""
    for mark in re.finditer("[,/]", text[:200]):
        land, rest = text[: mark.start()].strip(), text[mark.end() :].strip()
        last_word = re.split("[,/]", rest)[0].strip().rpartition(" ")[2]  # "Imperial Highway" is land too
        if guess_ground(land) and not _all_land_words(last_word):
            return land, rest
    words = text.split()
    count = len(list(takewhile(_all_land_words, words)))
    land, rest = " ".join(words[:count]), " ".join(words[count:])
    is_remark = land[:1].isupper() and " " in rest and words[-1].islower() and not rest.startswith("of ")
    return (land, rest) if is_remark and guess_ground(land) and not guess_ground(rest) else (text, "")


@lru_cache(maxsize=4096)
def split_land_cell(text: str) -> tuple[str, str]:
    """Return the land and the prose in a sheet's cell, where a few words of the GM's own are land too."""
    if not re.search(_PROSE, text.removesuffix(".")) or is_only_land(text):
        return _split_remark(text)
    land, rest = split_land(text)
    if not land and len(first := re.split(r" ?[.;:(\[–—]| - ", text)[0]) < 30 and first.count(" ") < 2:
        return first, text  # a word of the GM's own, with a remark
    return land, rest


def is_sentence(words: list[str]) -> bool:
    """Return whether the words after a hex's label are prose, and not Text Mapper's things to draw."""
    text = " ".join(words)
    if is_only_land(text):
        return False
    return bool(
        re.search(r"[A-Z].* |[^\w %-]| - ", text) or _SENTENCE_WORDS.intersection(words) or len(words) > 9
    )
