"""Drawing a duel's scene, beside a campaign's map."""

from itertools import pairwise
from statistics import mean

from benchmarks.campaigns import NAMES, battle
from benchmarks.measure import at_most, note, seconds
from cogs.duel.pictures import staging
from cogs.duel.prose.beats import beats_of
from render.duel import parts
from render.duel.figures.bodies import figure
from render.duel.scene import DuelScene, draw_scene
from render.rts import draw_map
from rules.dice import pick, seeded
from rules.duel import game as duel
from rules.duel.state import Terms
from rules.fighters.assembly import ready_made
from rules.rts import game as campaign

MODELS = 60


def run() -> None:
    fighters = [fighter for fighter in ready_made() if not fighter.hull]
    duels = [_scenes(Terms(pair)) for pair in pairwise(fighters)]
    view = campaign.view(battle(MODELS), None)
    one_map = seconds(lambda: draw_map(view, NAMES))
    number = sum(map(len, duels))

    def each_duel_afresh() -> None:
        for scenes in duels:
            for remembered in (figure, parts.words, parts.tag, parts.burst):
                remembered.cache_clear()
            for scene in scenes:
                draw_scene(scene)

    afresh = seconds(each_duel_afresh) / number
    sizes = [len(draw_scene(scene)) for scenes in duels for scene in scenes]
    usual = seconds(lambda: [draw_scene(scene) for scenes in duels for scene in scenes]) / number
    at_most(f"a scene / a map of {MODELS} models", usual / one_map, 0.5)
    at_most("the same, when each duel's fighters are new", afresh / one_map, 0.5)
    note(f"{usual * 1000:.1f} ms and {afresh * 1000:.1f} ms against {one_map * 1000:.0f} ms")
    note(f"{number} scenes of {len(duels)} random duels, of {mean(sizes) / 1000:.0f} KB each")


def _scenes(terms: Terms) -> list[DuelScene]:
    dice, scenes = seeded("scenes"), []
    state, _ = duel.start(terms, dice)
    while not state.result:
        seat = duel.waiting(state)[0]
        state, events = duel.apply(state, seat, pick(dice, duel.legal(state, seat)), dice)
        if events:
            scenes.append(
                staging.scene(terms, state.position, state.turns, NAMES, beats_of(events))
            )
    return scenes
