"""Income (R13-R15)."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from rules.rts.codex import USUAL_PERCENT, Codex, Faction, UnitType
from rules.rts.field import Field
from rules.rts.geometry import CONTACT, INCH, Shape, gap
from rules.rts.orders import Work
from rules.rts.state import FULL_LOAD, Building, Mine, Model, Squad

MOST_MINERS = 20
MOST_MINER_POINTS = 170
SHORT_HAUL = 6 * INCH


def dumps(field: Field, seat: int) -> list[Building]:
    return [b for b in field.buildings(seat, finished=True) if field.building_type(b).dump]


def is_short_haul(field: Field, seat: int, mine: Mine) -> bool:
    return any(gap(mine, dump) < SHORT_HAUL for dump in dumps(field, seat))


def best_kind(codex: Codex, faction: str) -> UnitType:
    """A mine holds only so many models, so the dearest earns most."""
    miners = (unit for unit in codex.units_of(faction) if unit.can_mine)
    return max(miners, key=lambda unit: unit.points)


def worth(field: Field, squad: Squad, model: Model) -> int:
    """Its points before upgrades."""
    return field.unit_type(squad.seat, model.unit).points


def age_bonus(field: Field, seat: int) -> int:
    """The percentage that the seat's ages add to its income, in a skirmish (K1)."""
    if not field.setup.skirmish:
        return 0
    return field.codex.skirmish_rules.age_income * len(field.world.players[seat].ages)


def income_of(faction: Faction, shares: Iterable[tuple[int, int]], bonus: int = 0) -> int:
    """From each miner's points and divisor. The sum is rounded down once."""
    sixths = sum(6 * points // divisor for points, divisor in shares)
    return sixths * faction.mining * (USUAL_PERCENT + bonus) // (6 * USUAL_PERCENT**2)


def earnings(field: Field, seat: int, without: Model | None = None) -> int:
    shares = (
        (worth(field, squad, model), model.share)
        for squad in field.squads(seat)
        for model in squad.models
        if model.share and model is not without
    )
    return income_of(field.faction(seat), shares, age_bonus(field, seat))


def at_work(field: Field, seat: int) -> Iterator[tuple[Squad, Model, Mine]]:
    """The models that would mine if the seat's turn began now."""
    for mine in field.world.mines:
        # A mine's limits count everyone who works it, on any side.
        others = [
            worth(field, squad, model)
            for squad in field.world.squads
            if squad.seat != seat
            for model in squad.models
            if model.share and gap(model, mine) <= CONTACT
        ]
        miners, points = len(others), sum(others)
        for squad in field.squads(seat):
            if squad.task != Work(mine.id) or squad.foes or squad.fleeing:
                continue
            for model in squad.models:
                ready = model.mining and model.load < FULL_LOAD and gap(model, mine) <= CONTACT
                price = worth(field, squad, model)
                if ready and miners < MOST_MINERS and points + price <= MOST_MINER_POINTS:
                    miners, points = miners + 1, points + price
                    yield squad, model, mine


def income_where_they_stand(field: Field, seat: int) -> int:
    """What the miners now at a mine would bring in next turn, if nobody moved or was trained."""
    shares = (
        (worth(field, squad, model), 2 if model.load < FULL_LOAD - 1 else 3)
        for squad, model, mine in at_work(field, seat)
        if model.load < FULL_LOAD - 1 or is_short_haul(field, seat, mine)
    )
    return income_of(field.faction(seat), shares, age_bonus(field, seat))


def steady_income(faction: Faction, points: int, bonus: int = 0) -> int:
    """What miners worth that much earn in an average turn, on a short haul."""
    return income_of(faction, ((points, divisor) for divisor in (2, 2, 3)), bonus) // FULL_LOAD


def filled(miners: Iterable[int], price: int) -> int:
    """The points at work in one mine, with those miners and then as many as fit at that price."""
    number = points = 0
    for each in chain(miners, repeat(price, MOST_MINERS)):
        if number < MOST_MINERS and points + each <= MOST_MINER_POINTS:
            number, points = number + 1, points + each
    return points


def collect(field: Field, seat: int) -> int:
    for squad in field.squads(seat):
        for model in squad.models:
            model.share = 0
    short = {mine.id for mine in field.world.mines if is_short_haul(field, seat, mine)}
    for _, model, mine in list(at_work(field, seat)):
        model.load += 1
        if model.load < FULL_LOAD:
            model.share = 2
        elif mine.id in short:
            model.share, model.load = 3, 0
    return earnings(field, seat)


def undo_mining(model: Model) -> None:
    """It placed a building instead (R7)."""
    if model.share:
        model.load, model.share = (model.load - 1) % FULL_LOAD, 0


def room_at(field: Field, seat: int, mine: Mine, points: int) -> int:
    """How many more miners of that price the seat can usefully send, beside its allies'."""
    sent = [
        worth(field, squad, model)
        for squad in field.friendly_squads(seat)
        if squad.task == Work(mine.id)
        for model in squad.models
        if model.mining
    ]
    return max(0, min(MOST_MINERS - len(sent), (MOST_MINER_POINTS - sum(sent)) // points))


def mine_with_room(field: Field, seat: int, near: Shape, points: int) -> Mine | None:
    """The nearest that no enemy has built beside."""
    hostile = field.enemy_buildings(seat)
    for mine in sorted(field.world.mines, key=lambda mine: gap(mine, near)):
        if room_at(field, seat, mine, points) and all(
            gap(mine, b) > 2 * SHORT_HAUL for b in hostile
        ):
            return mine
    return None


def is_sheltered(field: Field, model: Model) -> bool:
    """Whether the model has cover from the mine that it is working (R15)."""
    return bool(model.share) and any(gap(model, mine) <= CONTACT for mine in field.world.mines)
