"""Splitting a command line into words, as a shell does."""

import re
import shlex
import sys

_COMMENT = re.compile(r"\s*#")


def split_words(line: str) -> list[str]:
    """Return the words before any comment. Raises ValueError for a quotation mark that is not closed."""
    lexer, words = shlex.shlex(line, posix=True), []
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # there a backslash separates folders
    # As in a shell, # starts a comment only at the start of a word.
    while not _COMMENT.match(line, lexer.instream.tell()):  # type: ignore[attr-defined]
        word = lexer.get_token()
        if word is None:
            break
        words.append(word)
    return words
