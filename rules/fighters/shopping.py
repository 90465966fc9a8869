"""What a fighter may be given, and what picking it does to the build (F2-F5, F9).

Things are picked by shelf: an item's kind, "upgrades" or "rules".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.fighters.assembly import MOST_EXTRAS, appraise
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, Catalogue, Item
from rules.fighters.idle import idle_purchases
from rules.fighters.model import Build, Extra, Fighter

MOST_PICKS = {"mount": 1, "rules": MOST_EXTRAS}
"""The other shelves have no limit."""


class Ware(NamedTuple):
    key: str
    """An item's name, or the key of an upgrade or extra rule."""
    owned: bool
    repeat: int = 0
    """How many of the same upgrade come before this one."""
    leads_to: Fighter | None = None
    """The fighter once it is picked, if it is not owned yet."""

    @property
    def value(self) -> str:
        """What `picked` knows it by."""
        return self.key + "+" * self.repeat


class SetAside(Struct, frozen=True, omit_defaults=True):
    """What changes of base have taken from a build, so that changing back restores it."""

    wargear: tuple[tuple[int, str], ...] = ()
    """Each with its place in the list, since the first melee weapon is the usual one."""
    rename: tuple[tuple[str, str], ...] = ()
    bases: tuple[str, ...] = ()
    """The earlier ones, latest first."""


def offered(build: Build, shelf: str, catalogue: Catalogue) -> Iterator[Ware]:
    """What is owned, and whatever else is allowed and would make a difference."""
    banned = catalogue.banned + catalogue.base(build.base).banned
    stock = _stock(build, shelf, catalogue)
    kept = [ware.value for ware in stock if ware.owned]
    if shelf in MOST_PICKS and len(kept) >= MOST_PICKS[shelf]:
        del kept[0]  # A full shelf's next pick has to replace one.
    for ware in stock:
        if ware.owned:
            yield ware
            continue
        if ware.key in banned:
            continue
        with_it = picked(build, shelf, [*kept, ware.value], catalogue)
        if ware.key not in idle_purchases(with_it, catalogue):
            yield ware._replace(leads_to=appraise(with_it, catalogue).fighter)


def picked(build: Build, shelf: str, values: Sequence[str], catalogue: Catalogue) -> Build:
    """The build with exactly these things from the shelf."""
    stock = _stock(build, shelf, catalogue)
    keys = [ware.key for ware in stock if ware.value in values]
    if shelf == "upgrades":
        build = replace(build, upgrades=tuple(keys))
    elif shelf == "rules":
        known = {extra.key: extra for extra in build.rules}
        build = replace(build, rules=tuple(known.get(key, Extra(key)) for key in keys))
    else:
        stocked = {ware.key for ware in stock}
        kept = [name for name in build.wargear if name in keys or name not in stocked]
        build = replace(build, wargear=tuple(dict.fromkeys(kept + keys)))
    return _without_stale_names(build, catalogue)


def rebased(build: Build, base_name: str, catalogue: Catalogue) -> Build:
    """On another base, keeping whatever that one may carry."""
    build = replace(build, base=catalogue.base(base_name).name)
    sold = {item.name for item in for_sale(build, catalogue)}
    return _without_stale_names(
        replace(build, wargear=tuple(n for n in build.wargear if n in sold)), catalogue
    )


def moved(
    build: Build, aside: SetAside, base_name: str, catalogue: Catalogue
) -> tuple[Build, SetAside]:
    """On another base, with all that it may carry, whether worn until now or set aside."""
    wargear = list(build.wargear)
    for place, name in aside.wargear:
        if name not in wargear:
            wargear.insert(place, name)
    rename = dict(aside.rename) | build.rename
    new = rebased(replace(build, wargear=tuple(wargear), rename=rename), base_name, catalogue)
    mounts = [name for name in new.wargear if catalogue.item(name).kind == "mount"]
    spare = sorted(mounts, key=lambda name: name not in build.wargear)[1:]  # F9.
    new = replace(new, wargear=tuple(name for name in new.wargear if name not in spare))
    new = _without_stale_names(new, catalogue)
    return new, SetAside(
        tuple((place, name) for place, name in enumerate(wargear) if name not in new.wargear),
        tuple((real, alias) for real, alias in rename.items() if real not in new.rename),
        tuple(dict.fromkeys([build.base, *aside.bases])),
    )


def base_in(faction: str, build: Build, aside: SetAside, catalogue: Catalogue) -> str:
    """The faction's base that the build last had, or else its first."""
    bases = [base.name for base in catalogue.bases if base.faction == faction]
    return next(name for name in (build.base, *aside.bases, *bases) if name in bases)


def left_behind(build: Build, aside: SetAside, catalogue: Catalogue) -> list[str]:
    """What is set aside, and neither issued nor bought again."""
    carried = renameable(build, catalogue)
    return [name for _, name in aside.wargear if name not in carried]


def renameable(build: Build, catalogue: Catalogue) -> list[str]:
    return list(
        dict.fromkeys([*catalogue.base(build.base).issued, *build.wargear, *build.upgrades])
    )


def _without_stale_names(build: Build, catalogue: Catalogue) -> Build:
    owned = renameable(build, catalogue)
    return replace(
        build, rename={real: name for real, name in build.rename.items() if real in owned}
    )


def for_sale(build: Build, catalogue: Catalogue) -> list[Item]:
    base = catalogue.base(build.base)
    mounted = any(catalogue.item(name).kind == "mount" for name in base.issued)
    return [
        item
        for item in catalogue.items
        if item.is_sold_to(base) and not (mounted and item.kind == "mount")
    ]


def _stock(build: Build, shelf: str, catalogue: Catalogue) -> list[Ware]:
    if shelf == "upgrades":
        return [
            Ware(key, build.upgrades.count(key) > repeat, repeat)
            for key, upgrade in UPGRADES.items()
            for repeat in range(upgrade.limit)
        ]
    if shelf == "rules":
        taken = {extra.key for extra in build.rules}
        return [Ware(key, key in taken) for key in EXTRA_RULES]
    items = (item for item in for_sale(build, catalogue) if item.kind == shelf)
    return [Ware(item.name, item.name in build.wargear) for item in items]
