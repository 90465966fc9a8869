"""What the shelves offer, and what picking does to a build."""

from rules.fighters import shopping
from rules.fighters.catalogue import standard
from rules.fighters.model import Build

COMMANDER = Build("Aldric", "Force Commander")


def test_an_upgrade_that_may_be_taken_twice_is_offered_twice():
    wares = shopping.offered(COMMANDER, "upgrades", standard())
    values = [ware.value for ware in wares if ware.key == "strength"]
    assert values == ["strength", "strength+"]
    assert shopping.picked(COMMANDER, "upgrades", values, standard()).upgrades == ("strength",) * 2


def test_picking_leaves_other_shelves_alone_and_drops_the_names_of_what_has_gone():
    wargear = ("Power weapon", "Bolt pistol")
    build = Build("Aldric", "Force Commander", wargear, rename=dict.fromkeys(wargear, "Oath"))
    after = shopping.picked(build, "gun", ["No such gun"], standard())
    assert (after.wargear, after.rename) == (("Power weapon",), {"Power weapon": "Oath"})


def test_a_new_base_keeps_only_what_it_may_carry():
    build = Build("Aldric", "Force Commander", ("Artificer armour",))
    ork = next(base.name for base in standard().bases if base.faction == "Orks")
    assert shopping.rebased(build, ork, standard()) == Build("Aldric", ork)


def test_f9_a_mount_that_was_set_aside_waits_while_another_is_ridden():
    aside = shopping.SetAside(wargear=((0, "Bike"),))
    build = Build("Aldric", "Force Commander", ("Jump pack",))
    build, aside = shopping.moved(build, aside, "Chaplain", standard())
    assert build.wargear == ("Jump pack",)
    assert shopping.left_behind(build, aside, standard()) == ["Bike"]
