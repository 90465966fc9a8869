"""A challenge on the battlefield, as part of the campaign's card (H5-H8)."""

from collections.abc import Iterable

from cogs.duel import board, narration
from cogs.games.words import name_of
from cogs.ui.card import DANGER, SUCCESS, Card, button
from cogs.ui.routes import control
from cogs.ui.text import plain, tail
from referee.game import Game
from referee.shapes import Event
from rules.duel.state import SEATS
from rules.rts import events
from rules.rts.duels import bouts
from rules.rts.game import RtsView


def add_challenge(card: Card, game: Game, view: RtsView, playable: bool) -> None:
    if view.duel:
        players = [game.players[seat].name for seat in view.duel_seats]
        card.text("### ⚔️ A duel", *(board.standing(view.duel, s, players[s]) for s in SEATS))
        if playable and view.world.stage == "duel":
            computers = [s for s in SEATS if view.duel_seats[s] in game.computers]
            board.add_controls(card, game.id, view.decision, view.duel, players, computers)
        elif view.world.stage != "duel":
            card.text(_next_round(game, view))
    elif view.challenge and view.world.stage == "answer":
        challenger, challenged = view.challenge
        card.text(
            f"### ⚔️ {challenger.label} {plain(challenger.name)} challenges {challenged.label}",
            f"**{name_of(game, challenged.seat)}**, do you accept?",
            "-# If you flee, your squads nearby may flee too.",
        )
        answer = control("rts-answer", game.id, view.decision)
        if playable:
            card.buttons(
                button("Accept", f"{answer}:1", SUCCESS), button("Flee", f"{answer}:0", DANGER)
            )


def _next_round(game: Game, view: RtsView) -> str:
    if view.setup.together:
        return "-# The duel goes on in each of their turns, as the round resolves."
    world = game.campaign.world
    seat = bouts.next_round_in(world)
    assert seat is not None
    turn = "this turn" if seat == world.seat else "their next turn"
    return f"-# The next round is fought when {name_of(game, seat)} ends {turn}."


def last_round(game: Game, happened: Iterable[Event]) -> str:
    rounds = [event for event in happened if isinstance(event, events.Duelled)]
    return tail(told(game, rounds[-1]), 900, "-# More under Every roll.") if rounds else ""


def told(game: Game, round_: events.Duelled) -> list[str]:
    names = narration.fighter_names(
        round_.terms, [game.players[seat].name for seat in round_.seats]
    )
    return narration.narrate(round_.terms, names, round_.events)
