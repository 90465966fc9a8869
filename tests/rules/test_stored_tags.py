"""Tags are stored and hashed into logs. A class may be renamed, but its tag may never change."""

from typing import get_args

import pytest

from rules.duel import events as duel_events
from rules.duel import state as duel
from rules.rts import events, orders, state

PINNED = {
    "duel orders": (
        duel.Order,
        {
            "Shoot": "shoot",
            "Cast": "cast",
            "Move": "move",
            "Strike": "strike",
            "FightOn": "fighton",
            "Resign": "resign",
        },
    ),
    "duel events": (
        duel_events.Event,
        {
            "Opened": "Opened",
            "Moved": "Moved",
            "JumpTried": "JumpTried",
            "RoundBegan": "RoundBegan",
            "Tested": "Tested",
            "RolledOff": "RolledOff",
            "Struck": "Struck",
            "Damaged": "Damaged",
            "StunTested": "StunTested",
            "Settled": "Settled",
            "Ended": "Ended",
        },
    ),
    "rts orders": (
        orders.Order,
        {
            "Assign": "assign",
            "HoldFire": "holdfire",
            "Garrison": "garrison",
            "Split": "split",
            "Construct": "construct",
            "Train": "train",
            "Repeat": "repeat",
            "Rally": "rally",
            "Research": "research",
            "Equip": "equip",
            "PassPoints": "passpoints",
            "FallBackWhenHurt": "fallbackwhenhurt",
            "Undo": "undo",
            "EndTurn": "endturn",
            "Reopen": "reopen",
            "PlaceMine": "placemine",
            "Concede": "concede",
            "Answer": "answer",
            "StandingAnswer": "resolve",
            "Fight": "fight",
        },
    ),
    "rts tasks": (
        orders.Task,
        {
            "Hold": "hold",
            "GoTo": "goto",
            "AttackTarget": "assail",
            "Challenge": "challenge",
            "Work": "work",
            "Enter": "enter",
            "Join": "join",
            "FallBack": "fallback",
            "GuardFriend": "guardfriend",
            "GuardPlace": "guardplace",
            "KeepDistance": "keepdistance",
        },
    ),
    "rts events": (
        events.Event,
        {
            "Seated": "Seated",
            "TurnBegan": "TurnBegan",
            "RoundOrdered": "RoundOrdered",
            "TurnTaken": "TurnTaken",
            "Dropped": "Dropped",
            "Spent": "Spent",
            "PointsPassed": "PointsPassed",
            "Rolled": "Rolled",
            "Attacked": "Attacked",
            "UnitChanged": "Befell",
            "Lost": "Lost",
            "Detached": "Detached",
            "Hindered": "Hindered",
            "Duelled": "Duelled",
            "MineScored": "MineScored",
            "Defeated": "Defeated",
            "Concluded": "Concluded",
        },
    ),
    "states": (
        duel.Terms | duel.Duel | state.Setup | state.Campaign,
        {"Terms": "duel", "Duel": "duel", "Setup": "campaign", "Campaign": "campaign"},
    ),
}


@pytest.mark.parametrize(("kinds", "tags"), PINNED.values(), ids=PINNED)
def test_every_stored_tag_is_pinned(kinds, tags):
    configs = {kind.__name__: kind.__struct_config__ for kind in get_args(kinds)}
    assert {name: config.tag for name, config in configs.items()} == tags
    assert {config.tag_field for config in configs.values()} == {"type"}
