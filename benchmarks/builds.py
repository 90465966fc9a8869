"""Legal builds, made and varied at random."""

from random import Random

from msgspec.structs import replace

from rules.fighters.assembly import MOST_EXTRAS, appraise
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, Catalogue
from rules.fighters.model import Build, Extra, Fighter, Weight
from rules.fighters.shopping import for_sale
from rules.fighters.weights import CLASSES

_RANKS = {weight: rank for rank, weight in enumerate(CLASSES)}


def within(build: Build, weight: Weight, catalogue: Catalogue) -> Fighter | None:
    """The fighter, if it is legal and of this class or a lighter one."""
    _, fighter, problems, _ = appraise(build, catalogue)
    if problems or not (fighter and fighter.weight):
        return None
    return fighter if _RANKS[fighter.weight] <= _RANKS[weight] else None


def bare_builds(weight: Weight, catalogue: Catalogue) -> list[Build]:
    """One for each base that can fight in the class."""
    builds = (Build(base.name, base.name) for base in catalogue.bases)
    return [build for build in builds if within(build, weight, catalogue)]


def with_one_more(build: Build, catalogue: Catalogue) -> list[Build]:
    """They need not be legal."""
    wargear = [item.name for item in for_sale(build, catalogue) if item.name not in build.wargear]
    upgrades = [key for key, each in UPGRADES.items() if build.upgrades.count(key) < each.limit]
    return [
        *(replace(build, wargear=(*build.wargear, name)) for name in wargear),
        *(replace(build, upgrades=(*build.upgrades, key)) for key in upgrades),
    ]


def with_one_fewer(build: Build) -> list[Build]:
    gear, upgrades = build.wargear, build.upgrades
    return [
        *(replace(build, wargear=gear[:n] + gear[n + 1 :]) for n in range(len(gear))),
        *(replace(build, upgrades=upgrades[:n] + upgrades[n + 1 :]) for n in range(len(upgrades))),
    ]


def allowed_extras(catalogue: Catalogue) -> list[Extra]:
    return [Extra(key) for key in EXTRA_RULES if key not in catalogue.banned]


def random_fighter(weight: Weight, catalogue: Catalogue, random: Random) -> Fighter:
    """Any base, with two to six purchases and two extra rules, all picked blindly."""
    while True:
        extras = tuple(random.sample(allowed_extras(catalogue), MOST_EXTRAS))
        build = replace(random.choice(bare_builds(weight, catalogue)), rules=extras)
        for _ in range(random.randint(2, 6)):
            more = with_one_more(build, catalogue)
            random.shuffle(more)
            build = next((each for each in more if within(each, weight, catalogue)), build)
        fighter = within(build, weight, catalogue)
        if fighter and fighter.weight == weight:
            return fighter
