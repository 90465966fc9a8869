"""Drawing the campaign map beside plain Pillow, and how a turn's cost grows with the armies."""

import io
import tracemalloc
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from PIL import Image, ImageDraw

from benchmarks.measure import at_most, note, seconds
from render.canvas import INK, PAPER, SIDES, font
from render.rts import draw_close_up, draw_map, map_image
from render.rts.animation import animate_turns
from render.rts.layers.tokens import sprite_of
from rules.dice import seeded
from rules.rts import codex, deployment, editions, game, lattice
from rules.rts.field import Field, middle
from rules.rts.geometry import HEIGHT, INCH, SQUARE, WIDTH, Shape, closest
from rules.rts.orders import AttackTarget, EndTurn
from rules.rts.state import Campaign, Model, Setup
from tactics.rts.threats import dangers

NAMES = ("Ada", "Brook")
FACTIONS = ("Space Marines", "Orks")
MIX = (
    (("Assault Marine", 5, True), ("Tactical Marine", 9, False), ("Predator", 1, False)),
    (("Ork Boy", 9, True), ("Stormboy", 5, True), ("Deff Dread", 1, False)),
)
"""For each side, fifteen models: the unit, how many, and whether they charge."""
TURNS = 12
ROUNDS = 9


def run() -> None:
    _drawing()
    _resolving()


def battle(models: int) -> Campaign:
    """Two armies drawn up a move and a charge apart, each squad sent at the nearest enemy."""
    book = codex.standard()
    armies = tuple(deployment.default_army(book, faction) for faction in FACTIONS)
    campaign, _ = game.start(
        Setup(book.only(FACTIONS), armies, "battle", edition=editions.LATEST), seeded("battle")
    )
    campaign.world.squads, campaign.world.seat = [], 0
    field = Field(campaign.setup, campaign.world)
    charging = {}
    for seat, mix in enumerate(MIX):
        left, way = models // 2, 1 if seat else -1
        for number, (unit, count, charges) in enumerate(cycle(mix)):
            if not left:
                break
            count, kit = min(left, count), field.kit_for(seat, unit)
            # From the middle outwards, so that the armies meet whatever their size.
            file = (number // 3 + 1) // 2 * (1 if number // 3 % 2 else -1)
            depth = (5, 9, 13)[number % 3]
            spot = Shape(WIDTH // 2 + way * depth * INCH, HEIGHT // 2 + file * 4 * INCH)
            members = []
            for _ in range(count):
                model = Model(0, 0, kit.size * INCH // 2, wounds=kit.profile.w, unit=unit)
                room = lattice.fitting(field.free, kit.size)
                field.put(model, lattice.nearest(room, kit.size, spot))
                members.append(model)
            charging[field.add_squad(seat, members).id] = charges
            left -= count
    for squad in field.world.squads:
        foes = field.squads(1 - squad.seat)
        nearest = closest([foe.models[0] for foe in foes], middle(squad))
        target = next(foe for foe in foes if foe.models[0] is nearest)
        squad.task = AttackTarget(target.id, charging[squad.id])
    return campaign


def _drawing() -> None:
    # A turn is played for its trails, so some must be there to fall.
    turns = (
        (start := battle(n), game.apply(start, 0, EndTurn(), seeded("map"))[0])
        for n in range(210, 300, 6)
    )
    before, campaign = next(pair for pair in turns if _count(pair[1]) >= 200)
    view = game.view(campaign, campaign.world.seat)
    views = [game.view(before, view.viewer), view]
    first = seconds(lambda: draw_map(view, NAMES), 1)
    note(f"{_count(campaign)} models; the first map, with empty caches, took {first * 1000:.0f} ms")
    size = map_image(view, NAMES).size

    def with_new_tokens() -> bytes:
        sprite_of.cache_clear()
        return draw_map(view, NAMES)

    for what, draw in (
        ("a map", with_new_tokens),
        ("a close-up", lambda: draw_close_up(view)),
        ("a turn's animation", lambda: animate_turns(views, NAMES)),
    ):
        data = draw()
        frames = Image.open(io.BytesIO(data)).n_frames
        ours, plain = _in_turns(draw, lambda: _plain(view, size))
        at_most(f"{what}, a frame / plain Pillow at double size", ours / frames / plain, 0.5)
        note(f"{ours * 1000:.0f} ms for {frames} against {plain * 1000:.0f} ms for 1")
        at_most(f"{what}, in KB", len(data) / 1000, 300)
    ours, plain = _in_turns(lambda: dangers(view, 0), lambda: _plain(view, size), 3)
    note(f"the threats to all of one side: {ours * 1000:.0f} ms, {ours / plain:.1f} plain maps")


def _plain(view: game.RtsView, size: tuple[int, int]) -> bytes:
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), PAPER)
    pen, face, margin = ImageDraw.Draw(image), font(56, "Bold"), 80
    scale, world = (image.width - margin - 16) / WIDTH, view.world

    def at(x: int, y: int) -> tuple[float, float]:
        return margin + x * scale, margin + y * scale

    def box(shape: Shape) -> tuple[float, float, float, float]:
        reach = shape.radius + shape.half
        return *at(shape.x - reach, shape.y - reach), *at(shape.x + reach, shape.y + reach)

    for column, x in enumerate(range(0, WIDTH, SQUARE)):
        pen.line((at(x, 0), at(x, HEIGHT)), "grey", 2)
        pen.text(at(x + SQUARE // 2, -INCH), chr(ord("A") + column), INK, face, "mm")
    for row, y in enumerate(range(0, HEIGHT, SQUARE)):
        pen.line((at(0, y), at(WIDTH, y)), "grey", 2)
        pen.text(at(-INCH, y + SQUARE // 2), str(row + 1), INK, face, "mm")
    for feature in world.terrain:
        (pen.rectangle if feature.half else pen.ellipse)(box(feature), "darkgreen")
    for mine in world.mines:
        pen.ellipse(box(mine), "brown")
        pen.text(at(mine.x, mine.y), mine.label, INK, face, "mm")
    for building in world.buildings:
        pen.rectangle(box(building), SIDES[building.seat])
        pen.text(at(building.x, building.y), building.label, INK, face, "mm")
    for trail in world.trails:
        pen.line((at(*trail.start), at(*trail.end)), SIDES[trail.seat], 6)
    for squad in world.squads:
        for model in squad.models:
            pen.ellipse(box(model), SIDES[squad.seat])
        here = middle(squad)
        pen.text(at(here.x, here.y), f"{squad.label}×{len(squad.models)}", INK, face, "mm")
    for seat, name in enumerate(NAMES):
        pen.text(at(seat * WIDTH // 2, HEIGHT + INCH), f"{name} {FACTIONS[seat]}", INK, face)
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _resolving() -> None:
    small, large = battle(30), battle(300)

    def turns(campaign: Campaign) -> list[Campaign]:
        return [game.apply(campaign, 0, EndTurn(), seeded(n))[0] for n in range(TURNS)]

    for campaign in (small, large):
        kinds = Counter(trail.kind for after in turns(campaign) for trail in after.world.trails)
        doings = ", ".join(
            f"{kinds[kind] / TURNS:.1f} {kind}" for kind in ("move", "fire", "charge")
        )
        note(f"{_count(campaign)} models, squads a turn: {doings}")
    few, many = _in_turns(lambda: turns(small), lambda: turns(large), 3)
    at_most("a turn's time, 300 models / 30", many / few, 15)
    note(f"{many / TURNS * 1000:.1f} ms against {few / TURNS * 1000:.1f} ms")
    least, most = _peak(small), _peak(large)
    at_most("a turn's peak memory, 300 models / 30", most / least, 15)
    note(f"{most / 1000:.0f} KB against {least / 1000:.0f} KB")


def _in_turns(
    one: Callable[[], object], other: Callable[[], object], rounds: int = ROUNDS
) -> tuple[float, float]:
    """The two take turns, so that a machine whose speed drifts slows both alike."""
    ones, others = zip(*[(seconds(one, 1), seconds(other, 1)) for _ in range(rounds)], strict=True)
    return min(ones), min(others)


def _peak(campaign: Campaign) -> int:
    dice = seeded(0)
    tracemalloc.start()
    try:
        game.apply(campaign, 0, EndTurn(), dice)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _count(campaign: Campaign) -> int:
    return sum(len(squad.models) for squad in campaign.world.squads)
