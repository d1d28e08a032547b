"""The tables of docs/stock.md, from what `pronk report` says of the stock moveset."""

import json
import subprocess
from pathlib import PurePath

from markdown import code, codes, table


def report(program, topic):
    return json.loads(subprocess.run([program, "report", topic], stdout=subprocess.PIPE, check=True).stdout)


def source(place):
    name = PurePath(place.rpartition(":")[0]).name
    return f"[{name}](../scripts/base/{name})"


def value(setting):
    return "" if setting is None else f"{setting:g}" if isinstance(setting, float) else json.dumps(setting)


def abilities_table(abilities):
    rows = [
        [code(each["name"]) + (" (locked)" if each.get("locked") else ""), codes(each["events"]), source(each["place"])]
        for each in abilities
    ]
    return table(["Ability", "Handles", "File"], rows)


def state_notes(state):
    notes = {
        "players start in it": state["initial"],
        '`"any"` leaves it out': not state["interruptible"],
        f"its task leads to {code(state.get('next'))}": "next" in state,
    }
    return "; ".join(note for note, holds in notes.items() if holds).capitalize()


def states_table(abilities):
    rows = [
        [code(state["name"]), codes(state["tags"]), code(owner["name"]), state_notes(state)]
        for owner in abilities
        for state in owner["states"]
    ]
    return table(["State", "Tags", "Ability", "Notes"], rows)


def transition_row(transition):
    needs = [f"{key} {code(transition[key])}" for key in ("press", "held", "release") if key in transition]
    needs += [f"event {code(event)}" for event in transition["on"]] + transition.get("needs", [])
    needs += ["its `when`"] if transition["asks"] else []
    to = code(transition["to"]) if "to" in transition else ""
    return [value(transition["priority"]), code(transition["name"]), codes(transition["listed"]), to, ", ".join(needs)]


def transitions_table(abilities):
    transitions = sorted((each for owner in abilities for each in owner["transitions"]), key=lambda t: -t["priority"])
    return table(["Priority", "Transition", "From", "To", "Needs"], list(map(transition_row, transitions)))


def entity_row(entity):
    glyph, states = code(entity["glyph"]) if "glyph" in entity else "", [state["name"] for state in entity["states"]]
    return [code(entity["name"]), glyph, entity["body"], codes(states), source(entity["place"])]


def regions(program):
    owners = report(program, "graph")["owners"]
    abilities, entities = ([each for each in owners if each["kind"] == kind] for kind in ("ability", "entity"))
    actions = [[code(action["name"]), codes(action["bindings"])] for action in report(program, "actions")]
    tuning = sorted(report(program, "tuning"), key=lambda key: key["key"])

    def tuning_table(group):
        names = [owner["name"] for owner in group]
        rows = [[code(key["key"]), value(key["default"]), key["doc"]] for key in tuning if key["group"] in names]
        return table(["Key", "Default", "Meaning"], rows)

    return {
        "abilities": abilities_table(abilities),
        "states": states_table(abilities),
        "transitions": transitions_table(abilities),
        "actions": table(["Action", "Bindings"], actions),
        "tuning": tuning_table(abilities),
        "entities": table(["Entity", "Glyph", "Body", "States", "File"], list(map(entity_row, entities))),
        "entity tuning": tuning_table(entities),
    }
