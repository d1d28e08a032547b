"""Reads the classes, aliases and methods out of Lua files' type annotations.

A comment such as `-- # Queries` gives the functions after it a heading.

lua-language-server can export these too, but in alphabetical order, and only where it is installed.
"""

import re
from dataclasses import dataclass, field


@dataclass
class Item:
    """A field, a parameter, a result or an alias."""

    name: str
    type: str
    text: str


@dataclass
class Function:
    name: str
    is_method: bool
    text: str
    parameters: list
    results: list
    topic: str


@dataclass
class Class:
    name: str
    text: str = ""
    fields: list = field(default_factory=list)
    functions: list = field(default_factory=list)


def split_type(text):
    """A type ends at the first space that is outside brackets and not within a function's list of results."""
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "({<[") - (letter in ")}>]")
        if letter == " " and depth == 0 and text[at - 1] not in ":,":
            return text[:at], text[at + 1 :]
    return text, ""


def read_item(line, text_above=""):
    name, rest = line.split(" ", 1)
    kind, text = split_type(rest)
    return Item(name, kind, f"{text_above} {text}".strip())


def read_result(line):
    kind, rest = split_type(line)
    name, _, text = rest.partition(" ")
    return Item(name, kind, text)


class Api:
    def __init__(self, paths):
        self.classes, self.aliases = {}, []
        for path in paths:
            self._read(path.read_text(encoding="utf-8"))

    def _read(self, source):
        by_local, topic = {}, ""
        for heading, comment, statement in re.findall(r"^-- # (.*)|((?:^---.*\n)+)(.*)", source, re.MULTILINE):
            topic = heading or topic
            text, tags, declared = self._read_comment(comment)
            if declared and (local := re.match(r"local (\w+)", statement)):
                by_local[local[1]] = declared
            defined = re.match(r"function (\w+)([.:])(\w+)", statement)
            if defined and defined[1] in by_local:
                parameters, results = list(map(read_item, tags["param"])), list(map(read_result, tags["return"]))
                function = Function(defined[3], defined[2] == ":", text, parameters, results, topic)
                by_local[defined[1]].functions.append(function)

    def _read_comment(self, comment):
        """Takes in what it declares. Gives the text that is left over, a function's tags, and the class."""
        lines, tags, declared = [], {"param": [], "return": []}, None
        for line in comment.splitlines():
            tag, rest = re.match(r"---(?:@(\w+) ?)?(.*)", line).groups()
            if not tag:
                lines.append(rest)
            elif tag in tags:
                tags[tag].append(rest)
            elif tag == "class":
                declared = self.classes.setdefault(rest, Class(rest))
                declared.text, lines = declared.text or " ".join(lines), []
            elif tag in ("field", "alias") and not rest.startswith("package "):
                (declared.fields if tag == "field" else self.aliases).append(read_item(rest, " ".join(lines)))
                lines = []
        return " ".join(lines), tags, declared
