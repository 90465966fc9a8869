"""A pack that changes nothing yet, for a group to start from."""

import json

from msgspec.structs import asdict

from rules.rts.codex import standard

_FACTION_FIELDS = ("name", "wargear", "price", "capacity")
"""Not the others, which would undo the Balanced rules in a pack that extends them."""
_LEFT_TO_BALANCED = ("ages", "role_percent", "age_income")
"""The same goes for these, of a skirmish."""

_INTRODUCTION = """\
# House rules for Warherald. Change what you like, then use /house-rules upload.
# Whatever you leave out or delete stays standard.
name = "Our house rules"

# Take the # off a line to start from the Balanced rules, or to ban an item, upgrade or extra rule.
# extends = "balanced"
# banned = ["Shadow field"]
"""
_MORE = """
# You can also add or change [[units]], [[weapons]], [[bases]], [[items]], [[fighters]],
# [[upgrades]] and [[attacks]], and [remove] some things. Take the # off these lines to try a few.

# [[units]]
# name = "Chaos Lord"
# points = 70
# ages = [2, 3]

# [[attacks]]
# name = "Shoulder Barge"
# kind = "charge"
# self = { attacks = -1 }
# foe = { strikes_last = true }

# [[attacks]]
# name = "Take Distance"
# self = { initiative = 1 }

# [remove]
# attacks = ["Mind Thaw"]
"""


def template() -> str:
    codex = standard()
    lines = [_INTRODUCTION, "# Prices are in points. Buildings fire building_range inches at most."]
    lines += ["[economy]", *(f"{key} = {value}" for key, value in asdict(codex.economy).items())]
    lines += ["", "# The start and the scoring of a skirmish: see /rules skirmish.", "[skirmish]"]
    skirmish = asdict(codex.skirmish_rules)
    lines += [f"{key} = {value}" for key, value in skirmish.items() if key not in _LEFT_TO_BALANCED]
    lines += ["# Add ages = [3, 2] for the ages that one may start in; the first is the default."]
    lines += ["# Add role_percent = 50 for at most half an army of any one role but Troops."]
    lines += ["# Add age_income = 60 for each age to add 60% to income."]
    for kind in codex.buildings:
        lines += ["", "[[buildings]]", f'key = "{kind.key}"', f"points = {kind.points}"]
    lines += ["", "# A faction's armed buildings carry its wargear, and cost `price` more."]
    lines += ["# `capacity` is how many more models its buildings make in a turn."]
    lines += ["# Add training = { Troops = 2 } for that many more of one role alone."]
    lines += ["# Add mining = 120 for miners that earn 120% of the usual."]
    lines += ["# Add skirmish_army = 120 for a starting army of 120% of army_points."]
    for faction in codex.factions:
        lines += ["", "[[factions]]"]
        lines += [f"{key} = {json.dumps(getattr(faction, key))}" for key in _FACTION_FIELDS]
    return "\n".join([*lines, _MORE])
