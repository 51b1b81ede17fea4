"""The form in which typed dates and a calendar's names are compared."""

import re
from functools import lru_cache

from rules.base.text import search_key


@lru_cache(maxsize=2048)
def date_key(text: str) -> str:
    """Forgiven like any name, and without commas, brackets or closing full stops."""
    return " ".join(re.sub(r"[,()\[\]]|\.(?!\S)", " ", search_key(text)).split())
