"""The characteristics of one model."""

from msgspec import Struct

from rules.combat.weapons import ArmourValue, Characteristic


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    ws: Characteristic
    bs: Characteristic
    s: Characteristic
    t: Characteristic
    w: Characteristic
    """Wounds, or a vehicle's hull points."""
    i: Characteristic
    a: Characteristic
    ld: Characteristic


class Hull(Struct, frozen=True, forbid_unknown_fields=True):
    front: ArmourValue
    side: ArmourValue
    rear: ArmourValue


LABELS = {"ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld"}
