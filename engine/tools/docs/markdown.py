"""The little Markdown that the generated pages need."""


def code(text):
    return f"`{text}`"


def codes(names):
    return ", ".join(map(code, names))


def table(heads, rows):
    """A column that is empty in every row is left out."""
    kept = [column for column in range(len(heads)) if any(row[column] for row in rows)]

    def line(cells):
        return "| " + " | ".join(cells[column].replace("|", "\\|") for column in kept) + " |"

    return "\n".join([line(heads), "|" + "---|" * len(kept), *map(line, rows)])
