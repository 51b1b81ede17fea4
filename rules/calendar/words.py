"""The form in which typed dates and a calendar's names are compared."""

import re
import unicodedata
from functools import lru_cache

from rules.base.text import fold


@lru_cache(maxsize=2048)
def loose(text: str) -> str:
    """Without case, accents, commas, brackets or closing full stops."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", fold(text)))
    plain = re.sub("[−–—]", "-", plain).replace("’", "'")
    return " ".join(re.sub(r"[,()\[\]]|\.(?!\S)", " ", plain).split())
