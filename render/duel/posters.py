"""The pictures that open and close a duel."""

from typing import NamedTuple

from PIL import Image

from render.duel import parts
from render.duel.figures.bodies import Pose, figure
from render.duel.figures.looks import Look
from render.duel.palette import BLACK, GOLD, PAINTS, index, light, png
from render.duel.parts import HEIGHT, MIDDLE, WIDTH

_BAND = 232
"""Where the names begin."""


class Billing(NamedTuple):
    look: Look
    name: str
    player: str
    pose: Pose = "guard"


class VersusPoster(NamedTuple):
    sides: tuple[Billing, Billing]


class ResultPoster(NamedTuple):
    sides: tuple[Billing, Billing]
    winner: int | None
    headline: str
    detail: str


def draw_versus(versus: VersusPoster) -> bytes:
    return png(compose_versus(versus))


def compose_versus(versus: VersusPoster) -> Image.Image:
    picture = _face_to_face(versus.sides)
    parts.burst("VS", 58, GOLD, BLACK).put(picture, MIDDLE, 84)
    return picture


def draw_outcome(outcome: ResultPoster) -> bytes:
    return png(compose_outcome(outcome))


def compose_outcome(outcome: ResultPoster) -> Image.Image:
    if outcome.winner is None:
        picture = _face_to_face(outcome.sides)
        parts.words(outcome.headline, 64, 400, "m", GOLD, "BlackIt").put(picture, MIDDLE, 44)
        parts.words(outcome.detail, 26, 560).put(picture, MIDDLE, 94)
        return picture
    winner, loser = outcome.sides[outcome.winner], outcome.sides[1 - outcome.winner]
    paint = winner.look.livery.main
    picture = parts.arena(paint, "slate")
    figure(loser.look, loser.pose, True, 0.9 if loser.pose == "fallen" else 0.6).put(
        picture, 430, 250
    )
    figure(winner.look, winner.pose, False, 1.2).put(picture, 150, 262)
    _band(picture, 260, (paint, paint))
    parts.words(outcome.headline, 68, 330, "m", GOLD, "BlackIt").put(picture, 420, 42)
    parts.words(winner.name, 36, 330, weight="Black").put(picture, 420, 94)
    parts.words(f"over {loser.name}", 24, 320).put(picture, 420, 128)
    parts.words(outcome.detail, 26, 580).put(picture, MIDDLE, 282)
    return picture


def _face_to_face(sides: tuple[Billing, Billing]) -> Image.Image:
    paints = sides[0].look.livery.main, sides[1].look.livery.main
    picture = parts.arena(*paints)
    for seat, side in enumerate(sides):
        figure(side.look, side.pose, seat == 1, 1.2).put(picture, 148 + 304 * seat, _BAND)
    _band(picture, _BAND, paints)
    for seat, side in enumerate(sides):
        x = MIDDLE // 2 + MIDDLE * seat
        parts.words(side.name, 32, 280, weight="Black").put(picture, x, _BAND + 23)
        parts.words(side.player, 24, 280, "m", light(PAINTS[paints[seat]])).put(
            picture, x, _BAND + 51
        )
    return picture


def _band(picture: Image.Image, top: int, paints: tuple[str, str]) -> None:
    picture.paste(index(BLACK), (0, top, WIDTH, HEIGHT))
    for seat, paint in enumerate(paints):
        picture.paste(index(PAINTS[paint]), (MIDDLE * seat, top, MIDDLE * (seat + 1), top + 4))
