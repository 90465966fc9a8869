"""A bare board on which a test stands what it needs. Places are top left corners, in inches."""

import pytest
from msgspec.structs import replace

from rules.combat.profile import Hull, Profile
from rules.combat.weapons import Weapon
from rules.errors import Refusal
from rules.rts import editions, game, lattice, turns
from rules.rts.codex import UnitType, standard
from rules.rts.economy import construction
from rules.rts.editions import LATEST
from rules.rts.events import Attacked, Rolled, UnitChanged
from rules.rts.field import Field
from rules.rts.geometry import CONTACT, INCH, Shape
from rules.rts.map import layout
from rules.rts.orders import AttackTarget, GoTo, Hold, Work
from rules.rts.state import Army, Campaign, Model, Player, Setup, Terrain, World
from tests.dice import Always, Script
from tests.rules.rts.invariants import check

MARINE = "Tactical Marine"
FACTIONS = [faction.name for faction in standard().factions]
PROFILE = {"ws": 4, "bs": 4, "s": 4, "t": 4, "w": 1, "i": 4, "a": 1, "ld": 8}
TANK = {"types": ("Tank",), "hull": Hull(12, 11, 10), "w": 3}
WALKER = {**TANK, "types": ("Walker",)}


def gun(*keywords, type="Assault", s=4, ap=7, shots=1, range=24):
    return Weapon(
        f"Gun {type} {keywords} {s} {ap} {shots} {range}",
        type,
        str(s),
        ap,
        shots,
        1,
        range,
        keywords,
    )


def blade(*keywords, s="User", ap=7):
    return Weapon(f"Blade {keywords} {s} {ap}", "Melee", str(s), ap, keywords=keywords)


def has(*keywords, **traits):
    return {"keywords": keywords, **traits}


def to(x, y):
    return GoTo(x * INCH + INCH // 2, y * INCH + INCH // 2)


def place(unit):
    model = unit.models[0]
    return (model.x - model.radius) // INCH, (model.y - model.radius) // INCH


class Table:
    """Seat 0 is on turn. Orders change the world in place, so what a test placed stays current."""

    def __init__(self, faction="Space Marines", pool=0, ages=(), armed=False, seats=2, **options):
        codex = standard()
        if not armed:
            codex = replace(codex, factions=tuple(replace(f, wargear=()) for f in codex.factions))
        self.setup = Setup(
            codex, (Army(faction, ()),) * seats, "bare", **{"edition": LATEST, **options}
        )
        players = [Player(pool, list(ages), turns=int(seat == 0)) for seat in range(seats)]
        self.world = World(players, list(range(seats)), 0, [])
        self.player, self.events = players[0], []
        kind = codex.building("troops-hq")
        self.homes = [
            construction.erect(self.field, s, kind, layout.home(self.setup, s))
            for s in range(seats)
        ]
        self.home = self.homes[0]

    @property
    def field(self):
        return Field(self.setup, self.world)

    @property
    def campaign(self):
        return Campaign(self.setup, self.world)

    def squad(self, seat, x, y, unit=None, count=1, task=None, mining=False, **traits):
        """A column running south: of a codex unit, or of plain infantry with the given traits."""
        unit = unit or self._invent(**traits)
        kit = self.field.kit_for(seat, unit)
        radius = kit.size * INCH // 2
        x, y = x * INCH + radius, y * INCH + radius
        models = [
            Model(x, y + 2 * radius * n, radius, wounds=kit.profile.w, unit=unit, mining=mining)
            for n in range(count)
        ]
        for model in models:
            model.facing = (-1 if seat else 1), 0
        # Numbered in one run, like an opening army.
        last = self.world.last_labels
        last["S"] = 1 + max((n for key, n in last.items() if key.startswith("S")), default=0)
        label = f"S{last['S']}" if editions.labels_last(self.setup) else ""
        squad = self.field.add_squad(seat, models, label)
        squad.task = task or Hold()
        return squad

    def _invent(self, weapons=(), **traits):
        codex = self.setup.codex
        profile = Profile(**{key: traits.pop(key, value) for key, value in PROFILE.items()})
        usual = {"role": "Troops", "types": ("Infantry",), "points": 10, "largest": 30}
        unit = UnitType(
            f"Dummy {len(codex.units)}",
            self.setup.armies[0].faction,
            smallest=1,
            profile=profile,
            weapons=tuple(weapon.name for weapon in weapons),
            **usual | traits,
        )
        codex = replace(codex, units=(*codex.units, unit), weapons=(*weapons, *codex.weapons))
        self.setup = replace(self.setup, codex=codex)
        return unit.name

    def building(self, seat, key, x, y, turns_left=0):
        kind = self.setup.codex.building(key)
        half = kind.size * INCH // 2
        building = construction.erect(
            self.field, seat, kind, Shape(x * INCH + half, y * INCH + half)
        )
        building.turns_left = turns_left
        return building

    def mine(self, x=16, y=6):
        """By its centre. The usual one is a short haul from seat 0's home."""
        layout.add_mine(self.field, Shape(x * INCH, y * INCH))
        return self.world.mines[-1]

    def miners(self, mine, count, unit=MARINE, seat=0, **traits):
        """Already at the mine's face."""
        squad = self.squad(seat, 40, 1, unit, count, Work(mine.id), mining=True, **traits)
        face = lattice.centres(lattice.around(mine, CONTACT) & self.field.free)
        for model, at in zip(squad.models, face, strict=False):
            model.x, model.y = at
        return squad

    def terrain(self, kind, x, y, radius):
        """By its centre."""
        self.world.terrain.append(Terrain(x * INCH, y * INCH, radius * INCH, kind=kind))

    def melee(self, ours=None, theirs=None, charge=False):
        """Two models in contact: locked already, or with ours about to charge."""
        enemy = self.squad(1, 31, 20, **{"w": 9, **(theirs or {})})
        squad = self.squad(0, 30, 20, **{"w": 9, **(ours or {})})
        squad.models[0].x -= 2 * squad.models[0].radius - INCH
        if charge:
            squad.task = AttackTarget(enemy.id, True)
        else:
            squad.foes, enemy.foes = [enemy.id], [squad.id]
        return squad, enemy

    def order(self, *orders):
        for order in orders:
            game.carry_out(self.field, self.world.seat, order)
        check(self.campaign)

    def refuses(self, order, why, seat=0):
        before = self.world.copy()
        with pytest.raises(Refusal, match=why):
            game.apply(self.campaign, seat, order, Script())
        assert self.world == before

    def end(self, *faces, always=None):
        """Ends the turn, which must roll just these dice."""
        dice = Always(always) if always else Script(*faces)
        field = Field(self.setup, self.world, dice)
        turns.resolve(field)
        assert always or not dice.left, f"{dice.left} were never rolled"
        check(self.campaign)
        self.events = field.events

    def round(self, times=1, always=1):
        """Plays on until the same seat is on turn again."""
        for _ in range(times * len(self.world.order)):
            self.end(always=always)

    def rolled(self, reason):
        return [e for e in self.events if isinstance(e, Rolled) and e.reason == reason]

    def befell(self):
        return [event.what for event in self.events if isinstance(event, UnitChanged)]

    def attacks(self, seat=0):
        return [e for e in self.events if isinstance(e, Attacked) and e.who.seat == seat]

    def rolls(self, purpose, seat=0):
        """What each handful needed, and how many dice it had."""
        rolls = (roll for attack in self.attacks(seat) for roll in attack.rolls)
        return [(roll.needed, len(roll.dice)) for roll in rolls if roll.purpose == purpose]
