"""The form in which typed dates and a calendar's names are compared."""

import re
from functools import lru_cache

from rules.base.text import forgiven


@lru_cache(maxsize=2048)
def loose(text: str) -> str:
    """Forgiven like any name, and without commas, brackets or closing full stops."""
    return " ".join(re.sub(r"[,()\[\]]|\.(?!\S)", " ", forgiven(text)).split())
