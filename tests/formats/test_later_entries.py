"""Packs that were written before a standard base or item came keep their meaning."""

import pytest

from formats.house_rules import reading
from formats.house_rules.differences import differences
from rules.errors import BadInput
from rules.ruleset import standard

PROFILE = "{ ws = 6, bs = 4, s = 3, t = 3, w = 3, i = 4, a = 3, ld = 9 }"


def pack(*tables):
    return reading.read("\n".join(['name = "Ours"', *tables]).encode())


def base(name, faction):
    fields = f'faction = "{faction}"\npoints = 50\nbody = "infantry"\nprofile = {PROFILE}'
    return f'[[bases]]\nname = "{name}"\n{fields}'


def item(name, kind="melee"):
    return f'[[items]]\nname = "{name}"\nkind = "{kind}"\nfactions = ["Orks"]\npoints = 9'


def test_a_packs_own_base_and_item_inherit_nothing_from_later_namesakes():
    rules = pack(base("Grand Master", "Space Marines"), item("Eviscerator"))
    master, saw = rules.catalogue.base("Grand Master"), rules.catalogue.item("Eviscerator")
    assert (master.armour, master.psyker, master.issued) == (7, False, ())
    assert (saw.strength, saw.keywords) == ("User", ())
    assert "since" not in " ".join(differences(standard(), rules))


def test_a_few_fields_change_a_later_base_and_a_whole_entry_changes_an_earlier_one():
    rules = pack('[[bases]]\nname = "Grand Master"\npoints = 99', base("Chaplain", "Space Marines"))
    master = rules.catalogue.base("Grand Master")
    assert (master.points, master.armour) == (99, 2)
    assert "Rosarius" in rules.catalogue.base("Chaplain").issued


def test_later_factions_take_none_of_a_packs_room():
    assert len(pack(*(base(f"B{n}", f"F{n}") for n in range(13))).catalogue.factions) == 27
    with pytest.raises(BadInput, match="There would be 26 factions"):
        pack(*(base(f"B{n}", f"F{n}") for n in range(14)))


def test_a_later_item_leaves_a_shelf_that_a_pack_has_filled():
    catalogue = pack(*(item(f"Club {n}") for n in range(23))).catalogue
    assert catalogue.item("Big choppa").factions == ()
    assert catalogue.item("Big shoota").factions == ("Orks",)
