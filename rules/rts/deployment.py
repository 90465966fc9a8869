"""Starting a campaign: the armies, the order of play and the first buildings (R1-R3)."""

from rules.dice import Dice
from rules.errors import Refusal
from rules.rts import teams, turns, victory
from rules.rts.codex import Codex, UnitType
from rules.rts.economy import construction, mining, placement
from rules.rts.events import Seated
from rules.rts.field import Field
from rules.rts.map import layout
from rules.rts.skirmish import opening
from rules.rts.state import Army, Player, Recruits, Setup, World

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
MOST_RECRUITS = 30
_WELL_FILLED = mining.MOST_MINER_POINTS * 9 // 10


def default_army(codex: Codex, faction: str) -> Army:
    """As many points of miners as can be had, of a kind that does not waste places at the mine."""
    budget, name = codex.economy.starting_points, codex.faction(faction).name
    miners = [unit for unit in codex.units_of(name) if unit.can_mine]

    def merit(unit: UnitType) -> tuple[int, ...]:
        start = [unit.points] * (budget // unit.points)
        full = mining.filled(start, mining.best_kind(codex, name).points)
        return bool(start), min(full, _WELL_FILLED), sum(start), unit.points

    best = max(miners, key=merit)
    count = min(MOST_RECRUITS, budget // best.points)
    return Army(name, (Recruits(best.name, count),) if count else ())


def army_price(codex: Codex, army: Army) -> int:
    """Raises Refusal if the starting infantry breaks R3."""
    price = 0
    for recruits in army.recruits:
        unit = codex.unit(army.faction, recruits.unit)
        if not unit.can_mine or recruits.count < 1:
            raise Refusal(f"You start with Troops infantry, and {unit.name} is not that.")
        price += unit.points * recruits.count
    if price > codex.economy.starting_points:
        raise Refusal(
            f"That costs {price} points, and you start with {codex.economy.starting_points}."
        )
    if sum(recruits.count for recruits in army.recruits) > MOST_RECRUITS:
        raise Refusal(f"You start with {MOST_RECRUITS} models at most.")
    return price


def starting_pool(setup: Setup, army: Army) -> int:
    codex = setup.codex
    bonus = codex.economy.quick_start_bonus if setup.quick else 0
    if setup.skirmish:
        return opening.pool(codex, army) + bonus
    return codex.economy.starting_points - army_price(codex, army) + bonus


def check_start(skirmish: bool, players_place_mines: bool) -> None:
    if skirmish and players_place_mines:
        raise Refusal("A skirmish starts at a working mine, so the players cannot place the mines.")


def set_up(setup: Setup, dice: Dice) -> Field:
    if not FEWEST_PLAYERS <= len(setup.armies) <= MOST_PLAYERS:
        raise Refusal(f"A campaign needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    teams.check(setup.teams, len(setup.armies))
    check_start(setup.skirmish, setup.players_place_mines)
    players = [Player(starting_pool(setup, army)) for army in setup.armies]
    mines = layout.mines_of(setup)
    seated = _roll_off(setup, dice)
    order = list(seated.order)
    field = Field(
        setup, World(players, order, order[0], layout.terrain(setup, mines), "mines"), dice
    )
    field.events.append(seated)
    for seat in range(len(players)):
        construction.erect(field, seat, setup.codex.building("troops-hq"), layout.home(setup, seat))
    layout.lay_mines(field, mines)
    if mines:
        deploy(field)
    return field


def place_mine(field: Field, x: int, y: int) -> None:
    layout.place_mine(field, x, y)
    if len(field.world.mines) == layout.MINES or not layout.mine_sites(field):
        deploy(field)
    else:
        field.world.seat = turns.next_seat(field)


def deploy(field: Field) -> None:
    if field.setup.skirmish:
        opening.deploy(field)
    else:
        _place_infantry(field)
    turns.begin(field, victory.survivors(field.world)[0])


def _place_infantry(field: Field) -> None:
    for building in list(field.world.buildings):
        for recruits in field.setup.armies[building.seat].recruits:
            unit = field.unit_type(building.seat, recruits.unit)
            for _ in range(recruits.count):
                field.mark(placement.place_model(field, building, unit, recruits.mining), "fresh")
    for squad in field.world.squads:
        squad.marks.clear()


def _roll_off(setup: Setup, dice: Dice) -> Seated:
    seats = range(len(setup.armies))
    rolls = turns.roll_off(setup, seats, dice)
    return Seated(tuple(rolls[seat] for seat in seats), tuple(rolls))
