"""What a campaign consists of. `apply` changes only a copy of the world, never the one it got."""

from typing import Literal

import msgspec
from msgspec import Struct

from rules.duel.state import Duel
from rules.rts.codex import Age, BuildingKey, Codex
from rules.rts.events import Dropped, Outcome, PointsPassed, Spent, Who
from rules.rts.geometry import Shape
from rules.rts.orders import GoTo, Hold, Join, Planned, Task, Work

Mark = Literal[
    "moved",
    "dashed",  # A vehicle that went more than 6"
    "ran",
    "no-charge",  # It fired a gun that forbids one
    "braced",  # It fired a Heavy gun, and so cannot use Battle Focus
    "charged",
    "stumbled",  # It charged through difficult terrain
    "countered",
    "overwatched",
    "afraid",
    "under-way",  # A vehicle that moved in its last turn (C20)
    "fresh",  # R16
    "regrouped",
    "pinned",
    "shaken",
    "stunned",
    "immobilised",
    "unshielded",
    "exploded",  # A building that has, whether or not it fell (R10)
    "concussed",
    "veteran",  # It has already fought a round of its present melee
    "rejoining",  # H9
]
Marks = dict[Mark, int]
"""Each lasts until its owner has ended the turn of that number."""
THIS_TURN = 0
FOREVER = 10**6

FULL_LOAD = 3

LayoutKey = Literal["open", "motherlode", "front", "crossfire"]


class Recruits(Struct, frozen=True, omit_defaults=True):
    unit: str
    count: int
    mining: bool = True


class Army(Struct, frozen=True, omit_defaults=True):
    faction: str
    recruits: tuple[Recruits, ...]
    chapter: str = ""
    age: Age | None = None
    """That it starts a skirmish in, if not the default."""


class Setup(Struct, frozen=True, tag="campaign", omit_defaults=True):
    """All that is fixed when a campaign starts."""

    codex: Codex
    armies: tuple[Army, ...]
    seed: str
    """Lays out the terrain."""
    quick: bool = False
    players_place_mines: bool = False
    turn_limit: int = 100
    duels: int = 2
    """How many challenges the whole campaign allows (H3)."""
    leaders_duel: bool = False
    """Sergeants, and a squad's last model, may duel (H4)."""
    edition: Literal[1, 2, 3, 4] = 1
    """Of the rules. Stored games that name none are of the first; new ones take the latest."""
    together: bool = False
    """Everyone plans at once, and a round resolves all their turns."""
    teams: tuple[int, ...] = ()
    """Each seat's team, or nothing if each plays alone."""
    skirmish: bool = False
    """It starts with a working mine and an army, and the contested mines score."""
    layout: LayoutKey = "open"


class Terrain(Shape, kw_only=True):
    kind: Literal["wood", "ruin", "rock", "wreck", "crater"]


class Mine(Shape, kw_only=True):
    id: int
    label: str
    contested: bool = False
    """Holding it scores (K3)."""


class Body(Shape, kw_only=True):
    wounds: int
    """Or hull points."""
    marks: Marks = {}
    lost: list[int] = []
    """Weapons destroyed or used up, by their place in its kit."""


class Model(Body, kw_only=True):
    unit: str
    upgrades: tuple[str, ...] = ()
    mining: bool = False
    """Its type (R12), not what it is doing."""
    load: int = 0
    """Turns of mining since it last delivered. At FULL_LOAD it is on a long haul (R14)."""
    share: Literal[0, 2, 3] = 0
    """It mined this turn, and earned its points divided by this."""
    charges_used: int = 0
    facing: tuple[int, int] = (0, 0)


class Caution(Struct, frozen=True, array_like=True):
    """An order to fall back when hurt (O3)."""

    percent: int
    wounds: int
    """What that is a share of."""


class Squad(Struct, omit_defaults=True):
    id: int
    seat: int
    label: str
    models: list[Model]
    """Its own kind first, and characters who have joined it last."""
    task: Task = Hold()
    peak: int = 1
    marks: Marks = {}
    recruits: bool = False
    """It has had no order of its own yet, and so merges with any like squad that it meets."""
    fleeing: bool = False
    inside: int | None = None
    foes: list[int] = []
    """The squads that it is locked in melee with."""
    fired_at: int | None = None
    charged_at: int | None = None
    caution: Caution | None = None


class Building(Body, kw_only=True):
    id: int
    seat: int
    label: str
    kind: BuildingKey
    turns_left: int = 0
    made: list[str] = []
    """The role of each model, or each upgrade, that it has made this turn."""
    repeat: str = ""
    repeat_mining: bool = False
    rally: GoTo | Work | Join | None = None
    target: int | None = None
    holds_fire: bool = False


Unit = Squad | Building


class Player(Struct, omit_defaults=True):
    pool: int
    ages: list[int] = []
    turns: int = 0
    """How many turns it has begun."""
    income: int = 0
    losses: int = 0
    """Models and buildings, over the whole game."""
    had_free_miner: bool = False
    out: bool = False
    standing_answer: bool | None = None
    """Whether it accepts challenges, if it would rather not be asked. Private."""
    score: int = 0
    """Its side's, from holding mines in a skirmish."""
    ready: bool = False
    """It has ended a turn that is yet to be played. Public only under turns together."""


class Trail(Struct, frozen=True, array_like=True):
    """One of the last turn's moves or attacks, for the map."""

    seat: int
    kind: Literal["move", "fire", "charge"]
    start: tuple[int, int]
    end: tuple[int, int]


class Bout(Struct, omit_defaults=True):
    """A challenge, and then its duel. Each pair has the challenger first."""

    who: tuple[Who, Who]
    squads: tuple[int, int]
    """Once the duel is on, these hold the duellists and nobody else."""
    hosts: list[int] = []
    """The squads that the duellists stepped out of; 0 for one who was alone."""
    duel: Duel | None = None

    @property
    def seats(self) -> tuple[int, int]:
        return self.who[0].seat, self.who[1].seat


class World(Struct, omit_defaults=True):
    players: list[Player]
    order: list[int]
    """The seats, in the order of play."""
    seat: int
    """Whose turn it is."""
    terrain: list[Terrain]
    stage: Literal["mines", "orders", "answer", "duel"] = "orders"
    """In the last two, an ended turn is waiting for an answer or for secret choices."""
    mines: list[Mine] = []
    buildings: list[Building] = []
    squads: list[Squad] = []
    trails: list[Trail] = []
    receipts: list[Spent | PointsPassed] = []
    """This turn's spending, which is announced when the turn is ended."""
    last_id: int = 0
    outcome: Outcome | None = None
    challenges: int = 0
    """How many have been issued (H3)."""
    bout: Bout | None = None
    last_labels: dict[str, int] = {}
    """Where labels last, the highest number given out: "S" in setting up, "S:0" to seat 0 since."""
    to_play: list[int] = []
    """While a round of turns together resolves: the seat on turn, and those that follow it."""

    @property
    def duelling(self) -> tuple[int, ...]:
        """The squads that nobody else can target or harm (H8)."""
        return self.bout.squads if self.bout and self.bout.duel else ()

    @property
    def turn(self) -> int:
        return self.players[self.seat].turns

    def copy(self) -> "World":
        return _unpack(_pack(self))


_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(World).decode


class Campaign(Struct, frozen=True, tag="campaign", omit_defaults=True):
    setup: Setup
    world: World
    """As everyone knows it: without the orders that are still being planned."""
    planned: tuple[Planned, ...] = ()
    """By the seat on turn."""
    decision: int = 1
    """Rises whenever something public has happened."""
    step: int = 1
    """Rises with it. In the first edition it also counts every planned order."""
    others_planned: dict[int, tuple[Planned, ...]] = {}
    edits: dict[int, int] = {}
    """How often each seat has changed its plans. A shared count would give that away."""
    dropped: tuple[Dropped, ...] = ()
    """Only their own sides know of these, until their turns are played."""

    @property
    def result(self) -> Outcome | None:
        return self.world.outcome
