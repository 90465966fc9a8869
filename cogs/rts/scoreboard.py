"""A skirmish's score, its target and who holds each contested mine, in words."""

from collections.abc import Mapping, Sequence

from cogs.games.words import name_of
from cogs.ui.text import listed
from referee.game import Game
from render.rts import SIDE_MARKS
from rules import names
from rules.rts import teams, victory
from rules.rts.field import Field
from rules.rts.geometry import INCH, square_of
from rules.rts.skirmish import scoring
from rules.rts.skirmish.scoring import Seats
from rules.rts.state import Mine, Squad
from tactics.rts import race

_NOTICE = 3
"""In rounds."""


def lines(game: Game, field: Field) -> list[str]:
    """While it is being played."""
    players, left = field.world.players, victory.survivors(field.world)
    sides = [side for side in teams.line_up(field.setup) if set(side) & set(left)]
    sides.sort(key=lambda side: -players[side[0]].score)
    holders = {mine.label: scoring.holders(field, mine) for mine in scoring.contested(field.world)}
    free = listed(label for label, side in holders.items() if not side)
    return [
        f"🚩 **First to {scoring.target(field)} wins.**{f' Nobody holds {free}.' if free else ''}",
        *(_standing(game, side, players[side[0]].score, holders) for side in sides),
        *_last_rounds(field),
    ]


def how_to_win(field: Field) -> str:
    mines = listed(mine.label for mine in scoring.contested(field.world))
    return (
        f"-# **Give orders** to move squads to {mines}. After each round, a contested mine scores "
        f'1 for the side with the most troop strength within {scoring.reach(field) // INCH}". '
        "A model's strength is its price."
    )


def final(field: Field, seat: int) -> str:
    """With the forces, if they settled a tie."""
    players, side = field.world.players, teams.members(field.setup, seat)
    text = f"scored {players[seat].score} of {scoring.target(field)}"
    rivals = (players[other] for other in field.enemy_seats(seat) if not players[other].out)
    if max(rival.score for rival in rivals) != players[seat].score:
        return text
    forces = sum(victory.score(field, member) for member in side)
    return f"{text}, with forces worth {forces} to settle the tie"


def about_mine(field: Field, mine: Mine, movers: Sequence[Squad] = ()) -> str:
    """For a menu, which has neither names nor Markdown."""
    if not mine.contested:
        return square_of(mine)
    present = scoring.presence(field, mine).most_common()
    strengths = ", ".join(f"{marks(side)} {number}" for side, number in present)
    moves = max((race.moves_to(field, squad, mine) for squad in movers), default=0)
    way = f"about {names.count(moves, 'move')} away" if moves else "scores each round"
    return f"{square_of(mine)} · {way} · troop strength: {strengths or 'none'}"


def marks(side: Seats) -> str:
    return "".join(SIDE_MARKS[seat] for seat in side)


def _standing(game: Game, side: Seats, score: int, holders: Mapping[str, Seats]) -> str:
    held = listed(label for label, holder in holders.items() if holder == side)
    who = listed(name_of(game, seat) for seat in side)
    return f"{marks(side)} {who}: **{score}**{f', holding {held}' if held else ''}"


def _last_rounds(field: Field) -> list[str]:
    left = field.setup.turn_limit - field.world.turn + 1
    when = "Last round" if left == 1 else f"{left} rounds left"
    return [f"🏁 **{when}**, and then the best score wins."] if left <= _NOTICE else []
