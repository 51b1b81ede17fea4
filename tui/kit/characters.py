"""Whole characters and words. What a reader takes for one letter may be several code points."""


def character_at(line: str, column: int) -> str:
    """The character that starts at a column. At the end of the line it is empty."""
    if line[column : column + 2].isascii():
        return line[column : column + 1]
    from wcwidth import iter_graphemes  # its tables are slow to load, and most text never needs them

    return str(next(iter_graphemes(line, column)))


def start_of_character(line: str, column: int) -> int:
    """Where the character that holds a column begins."""
    if column >= len(line) or line[max(column - 1, 0) : column + 1].isascii():
        return column
    from wcwidth import grapheme_boundary_before

    return int(grapheme_boundary_before(line, column + 1))


def _in_word(character: str) -> bool:
    return character[0].isalnum() or character[0] in "_'’"


def word_before(line: str, column: int) -> int:
    """The start of the word to the left."""
    for wanted in (False, True):
        while column and _in_word(line[start_of_character(line, column - 1)]) == wanted:
            column = start_of_character(line, column - 1)
    return column


def word_after(line: str, column: int) -> int:
    """The end of the word to the right."""
    for wanted in (False, True):
        while column < len(line) and _in_word(line[column]) == wanted:
            column += len(character_at(line, column))
    return column
