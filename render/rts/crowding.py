"""When a board holds too much to read on a phone, and which trails its pictures then keep."""

from render.rts.drawing.window import Window
from rules.rts.geometry import Shape
from rules.rts.skirmish import scoring
from rules.rts.state import Trail, World

_MOST_SQUADS = 20
"""That read well at 300 pixels. Miners and attacks count half, and a contested mine double."""
DETAILS = frozenset({"stalk", "model", "wounded", "hauling", "facing", "move", "fire", "charge"})
"""The marks that a crowded map's key may lack, which its close-up must therefore explain."""


def is_crowded(world: World) -> bool:
    miners = sum(squad.models[0].mining for squad in world.squads)
    attacks = sum(trail.kind != "move" for trail in world.trails)
    fighters, rings = len(world.squads) - miners, len(scoring.contested(world))
    return fighters + (miners + attacks) / 2 + 2 * rings > _MOST_SQUADS


def trails_in(window: Window, world: World) -> list[Trail]:
    """In a crowd, a zoom keeps the attacks that land in it. The animation has all the rest."""
    if not is_crowded(world):
        return world.trails
    attacks = (trail for trail in world.trails if trail.kind != "move")
    return [trail for trail in attacks if window.zoomed and window.shows(Shape(*trail.end))]
