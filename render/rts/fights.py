"""Where the fighting is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from render.rts.drawing.window import CLOSE, HALF, Window, windows
from render.rts.graves import find_graves, last_turn
from rules.rts.events import Attacked
from rules.rts.field import Field, middle
from rules.rts.game import RtsView
from rules.rts.geometry import HEIGHT, INCH, SQUARE, WIDTH, Shape, gap
from rules.rts.state import Building, Squad, Unit

_WORTH_WIDENING = 1.2
"""How much more of the fighting the wider view must show, to make up for its smaller models."""
_MELEE, _AT_HOME = 2, 3
"""How many times as much these matter as plain fire."""
_DESTRUCTION = 3
"""As many wounds as the end of a whole squad or building adds."""
_MARGIN = 2 * INCH
_NEARLY = 0.85


class _Clash(NamedTuple):
    attacker: Shape
    target: Shape
    weight: int


def find_fight(view: RtsView, events: Sequence[object] = ()) -> Window | None:
    """The squares that show most of the last turn's losses, by the `events` up to the view.

    If it had none, they show most of the present melees and of its fire and charges. Each counts
    for the attacker's points, and for more in melee or against a home base.
    """
    clashes = _losses(view, events) or _clashes(view.field())
    if not clashes:
        return None
    (close, shown), (wide, more) = _best(CLOSE, clashes), _best(HALF, clashes)
    return wide if more > _WORTH_WIDENING * shown else close


def _losses(view: RtsView, events: Sequence[object]) -> list[_Clash]:
    field = view.field()
    standing = {unit.label: unit for unit in field.units.values()}
    graves = {who.label: at for who, at in find_graves(view, events)}
    clashes = [_Clash(at, at, _DESTRUCTION) for at in graves.values()]
    harm = Counter[tuple[str, str]]()
    for event in last_turn(view, events):
        if isinstance(event, Attacked):
            harm[event.who.label, event.target.label] += event.wounds + event.slain
    for (who, whom), weight in (+harm).items():
        attacker, target = standing.get(who), standing.get(whom)
        is_home = isinstance(target, Building) and field.building_type(target).home
        if at := _where_hit(field, target) if target else graves.get(whom):
            start = middle(attacker) if attacker else at
            clashes.append(_Clash(start, at, weight * _AT_HOME if is_home else weight))
    return clashes


def _where_hit(field: Field, unit: Unit) -> Shape:
    """It may have moved on since, or fled. If so, the arrows end where its own trail starts."""
    here, trails = middle(unit), field.world.trails
    if isinstance(unit, Building) or unit.foes:
        return here
    moves = [t for t in trails if t.seat == unit.seat and t.kind != "fire"]
    places = [here, *(Shape(*t.start) for t in moves if gap(Shape(*t.end), here) <= _MARGIN)]
    ends = [Shape(*t.end) for t in trails if t.kind != "move" and field.is_enemy(t.seat, unit.seat)]
    return min(places, key=lambda place: min((gap(place, end) for end in ends), default=0))


def _clashes(field: Field) -> list[_Clash]:
    world, clashes = field.world, []
    for squad in world.squads:
        for foe in filter(None, map(field.squad, squad.foes)):
            clashes.append(_Clash(middle(squad), middle(foe), _MELEE * _points(field, squad)))
    attacks = [trail for trail in world.trails if trail.kind != "move"]
    places = [(middle(unit), unit) for unit in field.units.values()] if attacks else []
    homes = [building for building in world.buildings if field.building_type(building).home]
    for trail in attacks:
        start, end = Shape(*trail.start), Shape(*trail.end)
        # A trail does not say who left it, so the nearest of that side stands in.
        own = [(gap(at, start), unit) for at, unit in places if unit.seat == trail.seat]
        weight = _points(field, min(own, key=lambda pair: pair[0])[1]) if own else 1
        if any(field.is_enemy(trail.seat, home.seat) and gap(home, end) <= INCH for home in homes):
            weight *= _AT_HOME
        clashes.append(_Clash(start, end, weight * _MELEE if trail.kind == "charge" else weight))
    return clashes


def _points(field: Field, unit: Unit) -> int:
    kits = field.kits(unit) if isinstance(unit, Squad) else [field.kit(unit)]
    return sum(kit.points for kit in kits)


def _best(size: tuple[int, int], clashes: list[_Clash]) -> tuple[Window, int]:
    """Of windows that show nearly the most, the one with the fighting nearest its middle."""
    scored = []
    for window in windows(*size):
        across, down = _inner_spans(window)
        hit = [c for c in clashes if c.target.x in across and c.target.y in down]
        whole = [c for c in hit if c.attacker.x in across and c.attacker.y in down]
        scored.append((sum(clash.weight for clash in hit + whole), window, hit))
    most = max(score for score, _, _ in scored)

    def off_centre(window: Window, hit: list[_Clash]) -> float:
        centre = window.middle
        spread = sum(
            c.weight * (2 * gap(centre, c.target) ** 2 + gap(centre, c.attacker) ** 2) for c in hit
        )
        return spread / max(1, sum(clash.weight for clash in hit))

    good = [(off_centre(w, hit), w) for score, w, hit in scored if score >= _NEARLY * most]
    return min(good)[1], most


def _inner_spans(window: Window) -> tuple[range, range]:
    """Short of any edge that cuts the board, where half a squad would be out of the picture."""

    def span(first: int, squares: int, board: int) -> range:
        start, end = first * SQUARE, (first + squares) * SQUARE
        return range(start + _MARGIN if start else 0, end - _MARGIN if end < board else end + 1)

    return span(window.column, window.columns, WIDTH), span(window.row, window.rows, HEIGHT)
