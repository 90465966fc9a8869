"""Campaigns arranged to be drawn."""

from functools import cache

from rules.dice import pick, seeded
from rules.rts import codex, deployment, game, lattice
from rules.rts.economy import construction
from rules.rts.field import Field
from rules.rts.geometry import INCH, Shape
from rules.rts.state import Model, Setup
from tactics.rts.computers import COMMANDERS, play

FACTIONS = ("Space Marines", "Orks", "Tyranids", "Chaos Space Marines")
NAMES = ("Ada", "Brook", "Zoë Ångström", "Dmitri the Unready")


def opening(players=2, **options):
    book, factions = codex.standard(), FACTIONS[:players]
    armies = tuple(deployment.default_army(book, faction) for faction in factions)
    return game.start(Setup(book.only(factions), armies, "map", **options), seeded("map"))[0]


def bare():
    campaign = opening()
    campaign.world.terrain, campaign.world.mines, campaign.world.squads = [], [], []
    return campaign


@cache
def played(*factions, turns=40):
    """`hard` against `hard`: the campaign after each order, with its events. Do not change them."""
    book = codex.standard().only(factions)
    armies = tuple(deployment.default_army(book, faction) for faction in factions)
    setup, players = Setup(book, armies, "b", turn_limit=turns), [COMMANDERS["hard"]] * len(armies)
    return [(c, events) for c, _, _, events in play(setup, players, seeded("b"), seeded("own"))]


def long_game():
    return played("Tyranids", "Eldar")


def add_squad(campaign, seat, unit, count, x, y, mining=False):
    field = Field(campaign.setup, campaign.world)
    kit, models = field.kit_for(seat, unit), []
    for _ in range(count):
        model = Model(0, 0, kit.size * INCH // 2, wounds=kit.profile.w, unit=unit, mining=mining)
        room = lattice.fitting(field.free, kit.size)
        near = room & lattice.around(Shape(x * INCH, y * INCH), 4 * INCH, kit.size)
        field.put(model, lattice.nearest(near or room, kit.size, Shape(x * INCH, y * INCH)))
        models.append(model)
    return field.add_squad(seat, models)


def add_building(campaign, seat, kind, x, y):
    field = Field(campaign.setup, campaign.world)
    return construction.erect(field, seat, field.codex.building(kind), Shape(x * INCH, y * INCH))


def crowded():
    """Four players with 150 models each."""
    campaign, dice = opening(4), seeded("crowd")
    for seat, faction in enumerate(FACTIONS):
        left = 150 - sum(len(s.models) for s in campaign.world.squads if s.seat == seat)
        while left:
            unit = pick(dice, campaign.setup.codex.units_of(faction))
            count = min(left, unit.largest, 4 + dice.roll(16))
            x, y = 2 + dice.roll(34), 1 + dice.roll(22)
            x, y = (72 - x if seat in (1, 2) else x), (48 - y if seat in (1, 3) else y)
            add_squad(campaign, seat, unit.name, count, x, y)
            left -= count
    return campaign
