"""Writing files to import, and reading back what they became."""

from pathlib import Path


def write(text, name="file.csv", encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding, newline="")
    return name


def pipes(*rows):
    """A Markdown table, from rows such as "1|Owl"."""
    lines = [rows[0], "|".join("---" for _ in rows[0].split("|")), *rows[1:]]
    return "".join(f"| {line.replace('|', ' | ')} |\n" for line in lines)


def tables(gm):
    """Each table as "1d4: 1 to 2 Owl / 3 to 4 -> Deep %% a note"."""
    found = {}
    for row in gm("export encounters"):
        pointer, notes = row["roll_on"] and f"-> {row['roll_on']}", row.get("notes") and f"%% {row['notes']}"
        text = " ".join(filter(None, (row["roll"], row["encounter"], pointer, notes)))
        name = row["table"]
        found[name] = f"{found[name]} / {text}" if name in found else f"{row['dice']}: {text}"
    return found


def warned(done, *words):
    return any(all(word in warning for word in words) for warning in done["warnings"])
