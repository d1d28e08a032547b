"""The tables of docs/api.md, from the type annotations in scripts/pronk."""

import re
from itertools import groupby

from annotations import Api
from markdown import code, table

FILES = ["init", "ability", "meta/values", "actor", "queries", "cues", "meta/options", "sim"]


def short(name):
    return name.removeprefix("pronk.")


def anchor(name):
    return short(name).lower().replace(".", "")


def show_type(api, kind):
    """Code, and a link when it mentions a class or an alias."""
    named = re.search(r"\b(pronk|sim)\.\w+", kind)
    shown = code(kind.replace("pronk.", "").replace("|", " | "))
    if not named or "fun(" in kind:
        return shown
    return f"[{shown}](#{anchor(named[0]) if named[0] in api.classes else 'shorthands'})"


def item_row(api, item):
    return [code(item.name), show_type(api, item.type), item.text]


def field_rows(api, fields):
    """A field with no text shares the row before it, if their types agree."""
    rows = []
    for row in (item_row(api, item) for item in fields):
        if rows and not row[2] and row[1] == rows[-1][1]:
            rows[-1][0] += f", {row[0]}"
        else:
            rows.append(row)
    return rows


def function_row(api, owner, function):
    receiver = owner.name.split(".")[-1].lower() + (":" if function.is_method else ".")
    call = f"{receiver}{function.name}({', '.join(item.name for item in function.parameters)})"
    types = ", ".join(show_type(api, item.type) for item in function.parameters)
    results = ", ".join(show_type(api, item.type) for item in function.results)
    notes = [f"{code(item.name.rstrip('?'))}: {item.text}" for item in function.parameters if item.text]
    notes += [f"Result: {item.text}" for item in function.results if item.text]
    return [code(call), types, results, "<br>".join([function.text, *notes])]


def section(api, owner):
    parts = [f"### {short(owner.name)}", owner.text]
    if owner.fields:
        parts.append(table(["Field", "Type", "Meaning"], field_rows(api, owner.fields)))
    for topic, functions in groupby(owner.functions, lambda function: function.topic):
        rows = [function_row(api, owner, function) for function in functions]
        parts += [topic and f"#### {topic}", table(["Call", "Takes", "Gives", "Does"], rows)]
    return "\n\n".join(filter(None, parts))


def regions(root):
    api = Api(root / f"scripts/pronk/{name}.lua" for name in FILES)
    options = Api([root / "scripts/pronk/meta/options.lua"]).classes
    groups = {"objects": [], "options": [], "tests": []}
    for owner in sorted(api.classes.values(), key=lambda owner: "." in owner.name):
        group = "tests" if owner.name.startswith("sim") else "options" if owner.name in options else "objects"
        groups[group].append(section(api, owner))
    aliases = [[code(short(alias.name)), *item_row(api, alias)[1:]] for alias in api.aliases]
    return {name: "\n\n".join(sections) for name, sections in groups.items()} | {
        "shorthands": table(["Name", "Stands for", "Meaning"], aliases)
    }
