"""What a seat may order. Each listing asks the same check that judges the order itself."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, overload

from rules.rts import planning
from rules.rts.codex import BuildingType
from rules.rts.economy import offers
from rules.rts.economy.offers import Offer, Trainee
from rules.rts.economy.training import is_open
from rules.rts.field import Field
from rules.rts.lattice import Cells
from rules.rts.map import layout
from rules.rts.state import Building, Campaign, Mine, Squad, Unit, World
from rules.rts.units import caution, champions, garrisons, squads, tasks
from rules.rts.views import RtsView

Hindrance = Literal["over", "out", "answer", "duel", "ready", "not-on-turn", "mines"]


def hindrance(world: World, seat: int) -> Hindrance | None:
    """Why the seat cannot plan orders or end a turn now. With "mines", it is to place one.

    Ask it of the seat's own view, which has it on turn whenever it has a turn to plan.
    """
    if world.outcome:
        return "over"
    if world.players[seat].out:
        return "out"
    if world.stage == "answer" or world.stage == "duel":
        return world.stage
    if world.players[seat].ready:
        return "ready"
    if seat != world.seat:
        return "not-on-turn"
    return "mines" if world.stage == "mines" else None


def hindrance_in(campaign: Campaign, seat: int) -> Hindrance | None:
    """The same, without making a view."""
    obstacle = hindrance(campaign.world, seat)
    can_plan = obstacle == "not-on-turn" and planning.has_turn_to_plan(campaign, seat)
    return None if can_plan else obstacle


class TurnOptions:
    """What the seat could order on its turn, from the field as it stands when asked.

    A purchase that cannot be made yet is listed too, with its obstacle and no order.
    """

    def __init__(self, field: Field, seat: int) -> None:
        self.field, self.seat = field, seat

    def purchases(self) -> list[Offer]:
        """Of every kind, and only those that can be made now."""
        listed = [*self.buildings(), *self.models().values(), *self.ages()]
        listed += [
            offer for squad in self.field.squads(self.seat) for offer in self.upgrades(squad)
        ]
        return [offer for offer in listed if offer.order]

    def building(self, kind: BuildingType) -> Offer:
        return offers.building(self.field, self.seat, kind)

    def buildings(self) -> list[Offer]:
        return [self.building(kind) for kind in self.field.codex.buildings]

    def models(self) -> dict[Trainee, Offer]:
        """Miners, then Troops, then the rest."""
        kinds = offers.trainees(self.field, self.seat)
        kinds.sort(key=lambda kind: self.field.unit_type(self.seat, kind.unit).role != "Troops")
        return {kind: offers.model(self.field, self.seat, kind) for kind in kinds}

    def trainable_at(self, building: Building) -> list[Trainee]:
        """What its queue can be set to, whatever the pool holds."""
        field, seat = self.field, self.seat
        kinds = self.made_at(building)
        return [each for each in kinds if is_open(field, seat, field.unit_type(seat, each.unit))]

    def made_at(self, building: Building) -> list[Trainee]:
        """The same, with those that need an age that the seat lacks."""
        roles = self.field.building_type(building).makes
        kinds = offers.trainees(self.field, self.seat)
        return [kind for kind in kinds if self.field.unit_type(self.seat, kind.unit).role in roles]

    def ages(self) -> list[Offer]:
        return offers.ages(self.field, self.seat)

    def upgrades(self, squad: Squad) -> list[Offer]:
        return list(offers.equipment(self.field, self.seat, squad.id))

    def allies_to_pay(self) -> list[int]:
        """The seats that points can be passed to."""
        has_points = self.field.world.players[self.seat].pool > 0
        return self.field.standing_allies(self.seat) if has_points else []

    def targets(self) -> list[Unit]:
        return self.field.enemies(self.seat)

    def mines_to_work(self, squad: Squad) -> list[Mine]:
        return [] if tasks.work_refusal(squad) else list(self.field.world.mines)

    def can_keep_distance(self, squad: Squad) -> bool:
        return not tasks.distance_refusal(self.field, squad)

    def friends_to_guard(self, squad: Squad | None = None) -> list[Unit]:
        """With no squad, all that its side has. Any place can be guarded too."""
        field = self.field
        friends = [
            unit for unit in field.units.values() if not field.is_enemy(self.seat, unit.seat)
        ]
        return [each for each in friends if not (squad and tasks.guard_refusal(field, squad, each))]

    def percents_to_fall_back_at(self, squad: Squad) -> list[int]:
        return [each for each in caution.PERCENTS if not caution.refusal(squad, each)]

    def squads_to_join(self, squad: Squad) -> list[Squad]:
        own = self.field.squads(self.seat)
        return [host for host in own if not squads.merge_refusal(self.field, squad, host)]

    def buildings_to_enter(self, squad: Squad) -> list[Building]:
        own = self.field.buildings(self.seat)
        return [each for each in own if not garrisons.refusal(self.field, squad, each)]

    def buildings_that_divide(self, squad: Squad) -> list[Building]:
        """Those too small for a squad with a sergeant, who may then go in or stay out."""
        if squads.sergeant_of(squad) is None:
            return []
        return [
            building
            for building in self.buildings_to_enter(squad)
            if garrisons.room_inside(self.field, building, squad) < len(squad.models)
        ]

    def squads_to_challenge(self, squad: Squad | None = None) -> list[Squad]:
        """With no squad, those that any squad with a duellist could."""
        field = self.field
        enemies = [enemy for enemy in self.targets() if isinstance(enemy, Squad)]
        if squad:
            return [each for each in enemies if not tasks.challenge_refusal(field, squad, each)]
        if not champions.duels_left(field):
            return []
        return [enemy for enemy in enemies if champions.duellist(field, enemy)]


class Options(NamedTuple):
    """The kinds of order open to a seat, with their possible targets."""

    mine_sites: Cells = 0
    purchases: Sequence[Offer] = ()
    """Worked out when first read, since it takes a search of the map."""
    squads: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    can_undo: bool = False
    can_end: bool = False
    turn: TurnOptions | None = None
    """The same in detail, while the seat has a turn to plan."""
    can_reopen: bool = False


def legal(seen: RtsView, seat: int | None = None) -> Options:
    """The viewer's options. Another seat's depend on its secret orders, so none are given."""
    if seen.viewer is None or seat not in (None, seen.viewer):
        return Options()
    obstacle = hindrance(seen.world, seen.viewer)
    if obstacle == "mines":
        return Options(mine_sites=layout.mine_sites(seen.field()))
    if obstacle:
        is_playing = obstacle not in ("over", "out")
        return Options(can_reopen=is_playing and seen.world.players[seen.viewer].ready)
    turn = TurnOptions(seen.field(), seen.viewer)
    return Options(
        purchases=_LazyOffers(turn.purchases),
        squads=tuple(squad.id for squad in turn.field.squads(turn.seat)),
        targets=tuple(enemy.id for enemy in turn.targets()),
        can_undo=bool(seen.planned),
        can_end=True,
        turn=turn,
    )


class _LazyOffers(Sequence[Offer]):
    """Reads, and compares, like a tuple."""

    def __init__(self, find: Callable[[], list[Offer]]) -> None:
        self._find = find

    @cached_property
    def _offers(self) -> tuple[Offer, ...]:
        return tuple(self._find())

    @overload
    def __getitem__(self, index: int) -> Offer: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Offer]: ...

    def __getitem__(self, index: int | slice) -> Offer | Sequence[Offer]:
        return self._offers[index]

    def __len__(self) -> int:
        return len(self._offers)

    def __eq__(self, other: object) -> bool:
        return self._offers == other

    def __repr__(self) -> str:
        return repr(self._offers)
