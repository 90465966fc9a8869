"""A world that is being looked at or changed, with the look-ups that every phase needs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.dice import Dice
from rules.errors import Refusal, Remedy
from rules.rts import editions, labels, lattice, teams
from rules.rts.codex import BuildingType, Faction, UnitType
from rules.rts.events import Cause, Event, Lost, Rank, Reason, Rolled, UnitChanged, What, Who
from rules.rts.geometry import CONTACT, Shape, centre
from rules.rts.kit import Kit, building_kit, model_kit
from rules.rts.lattice import Cells
from rules.rts.state import THIS_TURN, Body, Building, Mark, Mine, Model, Setup, Squad, Unit, World

COVER = {"wood": 5, "crater": 5, "ruin": 4, "wreck": 4}
"""All of these are difficult terrain (C17)."""


class _NoDice:
    def roll(self, sides: int = 6) -> int:
        raise RuntimeError("planning must roll no dice, or it could not be undone")


class Field:
    def __init__(self, setup: Setup, world: World, dice: Dice | None = None) -> None:
        self.setup, self.world = setup, world
        self.codex = setup.codex.in_a_skirmish() if setup.skirmish else setup.codex
        self.dice: Dice = dice or _NoDice()
        self.events: list[Event] = []
        self.fallen: list[tuple[Squad, Model]] = []
        """The models slain in this phase."""
        self.mergers: dict[int, int] = {}
        """By id, the squads that have joined another since this field was made."""
        self._kits: dict[tuple[object, ...], Kit] = {}
        self._unit_types = {(unit.faction, unit.name): unit for unit in self.codex.units}
        self._building_types = {kind.key: kind for kind in self.codex.buildings}
        self.units: dict[int, Unit] = {}
        self.units.update((squad.id, squad) for squad in world.squads)
        self.units.update((building.id, building) for building in world.buildings)
        self.crowd: Cells = lattice.footprints(
            model for squad in world.squads if squad.inside is None for model in squad.models
        )
        self.survey()

    def survey(self) -> None:
        """Call after terrain, mines or buildings have changed."""
        world = self.world
        rocks = [feature for feature in world.terrain if feature.kind == "rock"]
        self.sight_blockers: list[Shape] = [*rocks, *world.buildings]
        self.solid: Cells = lattice.footprints(world.buildings)
        self.mine_faces: Cells = 0
        for obstacle in (*rocks, *world.mines):
            self.solid |= lattice.around(obstacle, -1)
        for mine in world.mines:
            self.mine_faces |= lattice.around(mine, CONTACT) & ~self.solid
        self.cover: dict[int, Cells] = {4: 0, 5: 0}
        for feature in world.terrain:
            if feature.kind in COVER:
                self.cover[COVER[feature.kind]] |= lattice.area(feature)
        self.rough: Cells = self.cover[4] | self.cover[5]

    @property
    def free(self) -> Cells:
        return lattice.BOARD & ~(self.solid | self.crowd)

    def faction(self, seat: int) -> Faction:
        return self.codex.faction(self.setup.armies[seat].faction)

    def unit_type(self, seat: int, name: str) -> UnitType:
        faction = self.setup.armies[seat].faction
        return self._unit_types.get((faction, name)) or self.codex.unit(faction, name)

    def building_type(self, building: Building) -> BuildingType:
        return self._building_types[building.kind]

    def kit(self, unit: Unit, body: Body | None = None) -> Kit:
        """Of one model of the unit; by default its first."""
        if isinstance(unit, Building):
            key = (unit.seat, unit.kind, unit.turns_left == 0)
            if key not in self._kits:
                kind = self.building_type(unit)
                self._kits[key] = building_kit(self.codex, self.faction(unit.seat), kind, key[2])
            return self._kits[key]
        model = body if isinstance(body, Model) else unit.models[0]
        return self.kit_for(unit.seat, model.unit, model.upgrades, model.mining)

    def kit_for(
        self, seat: int, unit: str, upgrades: tuple[str, ...] = (), mining: bool = False
    ) -> Kit:
        key = (seat, unit, upgrades, mining)
        kit = self._kits.get(key)
        if kit is None:
            kit = model_kit(self.codex, self.unit_type(seat, unit), upgrades, mining)
            self._kits[key] = kit
        return kit

    def kits(self, squad: Squad) -> list[Kit]:
        return [self.kit_for(squad.seat, m.unit, m.upgrades, m.mining) for m in squad.models]

    def any_has(self, squad: Squad, keyword: str) -> bool:
        return any(keyword in kit.keywords for kit in self.kits(squad))

    def all_have(self, squad: Squad, keyword: str) -> bool:
        return all(keyword in kit.keywords for kit in self.kits(squad))

    def squads(self, seat: int) -> list[Squad]:
        return [squad for squad in self.world.squads if squad.seat == seat]

    def buildings(self, seat: int, finished: bool = False) -> list[Building]:
        own = (building for building in self.world.buildings if building.seat == seat)
        return [building for building in own if not (finished and building.turns_left)]

    def exposed(self) -> Iterator[Unit]:
        """Every unit that is on the board and can be harmed."""
        duelling = self.world.duelling
        yield from (s for s in self.world.squads if s.inside is None and s.id not in duelling)
        yield from self.world.buildings

    def is_enemy(self, seat: int, other: int) -> bool:
        return not teams.are_friends(self.setup, seat, other)

    def enemy_seats(self, seat: int) -> list[int]:
        return [other for other in range(len(self.world.players)) if self.is_enemy(seat, other)]

    def standing_allies(self, seat: int) -> list[int]:
        """Those that are not out, in the order of play."""
        allies, world = teams.allies(self.setup, seat), self.world
        return [other for other in world.order if other in allies and not world.players[other].out]

    def friendly_squads(self, seat: int) -> list[Squad]:
        """Its own, and its allies'."""
        friends = teams.members(self.setup, seat) if self.setup.teams else (seat,)
        return [squad for squad in self.world.squads if squad.seat in friends]

    def enemies(self, seat: int) -> list[Unit]:
        """Those that can be attacked."""
        hostile = self.enemy_seats(seat)
        return [unit for unit in self.exposed() if unit.seat in hostile]

    def enemy_squads(self, seat: int) -> list[Squad]:
        """With those that are inside a building or in a duel."""
        return [squad for squad in self.world.squads if self.is_enemy(seat, squad.seat)]

    def enemy_buildings(self, seat: int) -> list[Building]:
        return [each for each in self.world.buildings if self.is_enemy(seat, each.seat)]

    def alive(self, unit: Unit) -> bool:
        return unit.id in self.units

    def squad(self, squad_id: int | None) -> Squad | None:
        unit = self.units.get(squad_id or 0)
        return unit if isinstance(unit, Squad) else None

    def building(self, building_id: int | None) -> Building | None:
        unit = self.units.get(building_id or 0)
        return unit if isinstance(unit, Building) else None

    def mine(self, mine_id: int) -> Mine:
        for mine in self.world.mines:
            if mine.id == mine_id:
                return mine
        last = len(self.world.mines)
        raise Refusal(f"That is not a mine. Mines are labelled M1 to M{last} on the map.")

    def own(self, seat: int, unit_id: int) -> Unit:
        unit = self.units.get(unit_id)
        if unit is None:
            raise Refusal("That is no longer on the map.", Remedy("list-units"))
        if unit.seat != seat:
            raise Refusal(f"{unit.label} is not yours.", Remedy("list-units"))
        return unit

    def own_squad(self, seat: int, squad_id: int) -> Squad:
        unit = self.own(seat, squad_id)
        if not isinstance(unit, Squad):
            raise Refusal(f"{unit.label} is a building. Name a squad, such as S1.")
        return unit

    def own_building(self, seat: int, building_id: int) -> Building:
        unit = self.own(seat, building_id)
        if not isinstance(unit, Building):
            raise Refusal(f"{unit.label} is a squad. Name a building, such as HQ1.")
        return unit

    def new_id(self) -> int:
        self.world.last_id += 1
        return self.world.last_id

    def labels_in_use(self) -> set[str]:
        return {unit.label for unit in self.units.values()} | {m.label for m in self.world.mines}

    def new_label(self, prefix: str, seat: int) -> str:
        """Once play has begun each seat has numbers of its own, so no two plans show the same."""
        if not editions.labels_last(self.setup):
            return labels.first_free(prefix, self.labels_in_use())
        last, players = self.world.last_labels, self.world.players
        key, number = prefix, last.get(prefix, 0) + 1
        if any(player.turns for player in players):
            key = f"{prefix}:{seat}"
            number = labels.own_number(max(number, last.get(key, 0) + 1), seat, len(players))
        last[key] = number
        return f"{prefix}{number}"

    def add_squad(self, seat: int, models: list[Model], label: str = "") -> Squad:
        label = label or self.new_label(labels.SQUAD_PREFIX, seat)
        squad = Squad(self.new_id(), seat, label, models, peak=len(models))
        self.restore(squad)
        return squad

    def restore(self, squad: Squad) -> None:
        self.world.squads.append(squad)
        self.units[squad.id] = squad

    def remove(self, unit: Unit) -> None:
        del self.units[unit.id]
        if isinstance(unit, Building):
            self.world.buildings = [other for other in self.world.buildings if other is not unit]
            self.survey()
            return
        self.world.squads = [other for other in self.world.squads if other is not unit]
        if unit.inside is None:
            self.crowd &= ~lattice.footprints(unit.models)
        self.disengage(unit)

    def disengage(self, squad: Squad) -> None:
        for foe in filter(None, map(self.squad, squad.foes)):
            foe.foes.remove(squad.id)
        squad.foes = []

    def lift(self, model: Model) -> None:
        self.crowd &= ~lattice.footprint(model)

    def put(self, model: Model, at: tuple[int, int]) -> None:
        model.x, model.y = at
        self.crowd |= lattice.footprint(model)

    def mark(self, unit: Unit, mark: Mark, body: Body | None = None, lasting: bool = False) -> None:
        """Marks the unit, or one of its models: for this turn, or through its owner's next."""
        # A squad's next turn may be later in this very round. A building has already spent (W6).
        is_yet_to_act = isinstance(unit, Squad) and unit.seat in self.world.to_play[1:]
        next_turn = self.world.players[unit.seat].turns + (0 if is_yet_to_act else 1)
        (body or unit).marks[mark] = next_turn if lasting else THIS_TURN

    def who(self, unit: Unit) -> Who:
        name = unit.models[0].unit if isinstance(unit, Squad) else self.building_type(unit).name
        return Who(unit.seat, unit.label, name)

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple([self.dice.roll() for _ in range(count)])

    def tell_roll(
        self,
        unit: Unit,
        reason: Reason,
        dice: tuple[int, ...],
        result: int = 0,
        needed: int = 0,
        passed: bool | None = None,
    ) -> int:
        self.events.append(Rolled(self.who(unit), reason, dice, result, needed, passed))
        return result

    def roll_total(self, unit: Unit, reason: Reason, count: int) -> int:
        dice = self.roll(count)
        return self.tell_roll(unit, reason, dice, sum(dice))

    def tell(self, unit: Unit, what: What, detail: str = "") -> None:
        self.events.append(UnitChanged(self.who(unit), what, detail))

    def record(self, event: Event) -> None:
        """Adds an event that the first edition's logs do not have."""
        if editions.gives_full_account(self.setup):
            self.events.append(event)

    def record_loss(
        self, unit: Unit, lost: Sequence[Body], cause: Cause, by: Who | None = None
    ) -> None:
        numbers, points = Counter[str](), Counter[str]()
        for body in lost:
            name = body.unit if isinstance(body, Model) else self.who(unit).name
            numbers[name] += 1
            points[name] += self.kit(unit, body).points
        for name, number in numbers.items():
            who, rank = Who(unit.seat, unit.label, name), self._rank(unit, name)
            self.record(Lost(who, cause, by, number, rank, points[name]))

    def _rank(self, unit: Unit, name: str) -> Rank:
        if isinstance(unit, Building):
            return "building"
        return "character" if self.unit_type(unit.seat, name).role == "HQ" else "model"


def bodies(unit: Unit) -> Sequence[Body]:
    return unit.models if isinstance(unit, Squad) else (unit,)


def middle(unit: Unit) -> Shape:
    return centre(bodies(unit))
