"""A duel on the map, from stepping out to rejoining (H8, H9). The duel engine fights its rounds."""

from msgspec.structs import replace

from rules.duel import game as duel_game
from rules.duel.state import Duel, FightOn, Phase, Position, Strike, Terms
from rules.errors import Refusal
from rules.rts.battle import movement, reanimation
from rules.rts.duels import conversion
from rules.rts.events import Duelled
from rules.rts.field import Field
from rules.rts.orders import Hold, Join, as_attack
from rules.rts.state import FOREVER, Bout, Squad, World
from rules.rts.units import champions, squads
from rules.rts.units.paths import Route, beside

STEP_OUT = 6
"""The inches that each duellist may move to meet the other."""


def squads_of(field: Field, bout: Bout) -> list[Squad]:
    """Those of the two that are still on the map."""
    return list(filter(None, map(field.squad, bout.squads)))


def begin(field: Field, challenger: Squad, challenged: Squad) -> None:
    phase: Phase = "charge" if challenger.charged_at == challenged.id else "engaged"  # H7
    hosts = [squad.id if len(squad.models) > 1 else 0 for squad in (challenger, challenged)]
    first, second = _step_out(field, challenger), _step_out(field, challenged)
    for squad, foe in ((first, second), (second, first)):
        squad.foes = [foe.id]
        Route(field, squad, beside(foe.models)).advance(STEP_OUT, "loose", "charge")
    if (attack := as_attack(challenger.task)) and attack.target == second.id:
        challenger.task = Hold()
    fighters = conversion.fighter(field, first), conversion.fighter(field, second)
    sides = conversion.side(field, first), conversion.side(field, second)
    duel = Duel(
        Terms(fighters, "battlefield", attacks=field.codex.attacks), Position(sides, 0, phase)
    )
    who = field.who(first), field.who(second)
    field.world.bout = Bout(who, (first.id, second.id), hosts, duel)


def play_round(field: Field) -> None:
    """This assault phase's round. Leaves the world at the "duel" stage if a choice is missing."""
    world, bout = field.world, field.world.bout
    if not (bout and bout.duel and world.seat in bout.seats):
        return
    if duel_game.waiting(bout.duel):
        world.stage = "duel"
        return
    world.stage = "orders"
    duel, events = duel_game.fight_round(bout.duel, field.dice)
    bout.duel = duel
    field.events.append(Duelled(duel.terms, bout.seats, tuple(events)))
    pair = squads_of(field, bout)
    for squad, side, foe in zip(pair, duel.position.sides, reversed(bout.who), strict=True):
        conversion.write_back(field, squad, side, foe)
    if duel.result:
        if duel.result.winner is not None:
            field.tell(pair[duel.result.winner], "won-duel")
        end(field)
        reanimation.reanimate(field)


def next_round_in(world: World) -> int | None:
    """The seat at the end of whose turn the duel's next round is fought, if a duel is on (H8)."""
    bout = world.bout
    if not (bout and bout.duel):
        return None
    now = world.order.index(world.seat)
    return next(seat for seat in world.order[now:] + world.order if seat in bout.seats)


def choose(field: Field, seat: int, order: Strike | FightOn) -> None:
    """Records a secret choice, and rolls nothing."""
    bout = field.world.bout
    if not (bout and bout.duel):
        raise Refusal("No duel is being fought.")
    if seat not in bout.seats:
        raise Refusal("This duel is between two other players.")
    if field.world.stage != "duel" and isinstance(order, Strike):
        raise Refusal("The duel's next round is fought when one of you ends a turn.")
    bout.duel, _ = duel_game.apply(bout.duel, bout.seats.index(seat), order, field.dice)


def end(field: Field) -> None:
    """It also drops a challenge that one side is no longer there to see through (H9)."""
    world, bout = field.world, field.world.bout
    world.bout = None
    if not (bout and bout.duel):
        return
    for squad_id, host_id in zip(bout.squads, bout.hosts, strict=True):
        if squad := field.squad(squad_id):
            field.disengage(squad)
            squad.marks.pop("veteran", None)
            if host := field.squad(host_id):
                _rejoin(squad, host)
                movement.settle(field, squad.seat)


def reveal(world: World, viewer: int | None) -> duel_game.DuelView | None:
    """The duel as the viewer may see it. Takes the secret choices out of this copy of the world."""
    bout = world.bout
    if not (bout and bout.duel):
        return None
    seen = duel_game.view(bout.duel, bout.seats.index(viewer) if viewer in bout.seats else None)
    bout.duel = replace(bout.duel, picks=(None, None), fighting_on=(False, False))
    return seen if world.stage == "duel" else replace(seen, waiting=())


def _step_out(field: Field, squad: Squad) -> Squad:
    model = champions.duellist(field, squad)
    assert model
    if len(squad.models) > 1:
        squad = squads.detach(field, squad, [model])
    field.disengage(squad)
    squad.task, squad.charged_at, squad.fleeing, squad.recruits = Hold(), None, False, False
    return squad


def _rejoin(survivor: Squad, host: Squad) -> None:
    survivor.task, survivor.marks["rejoining"] = Join(host.id), FOREVER
    if isinstance(host.task, Hold) and host.inside is None:
        host.task, host.marks["rejoining"] = Join(survivor.id), FOREVER
