"""The parts that the cards of all games share: the verdict, the clock and open offers."""

from discord import app_commands

from cogs.games.words import name_of, team_name
from cogs.ui.card import SUCCESS, Button, Card, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain, when
from referee.game import Game
from referee.pace import Offer, Pace
from referee.timing import clocks
from rules import names

PACES: dict[Pace, str] = {
    "live": "5 minutes a move",
    "hours": "12 hours a move",
    "daily": "1 day a move",
    "days": "2 days a move",
    "none": "no clock",
}
PACE_CHOICES = [app_commands.Choice(name=f"{k}: {text}", value=str(k)) for k, text in PACES.items()]
OFFERS: dict[Offer, str] = {"pause": "a pause", "draw": "a draw", "void": "an end with no result"}
_HOW_WON = {"conquest": " by conquest", "points": " on points", "mines": " by holding the mines"}
_CLOSURES = {
    "drawn": "A draw, by agreement",
    "voided": "Ended with no result, by agreement",
    "ended": "Ended by a moderator",
    "abandoned": "Closed: nobody was playing",
    "annulled": "Closed by its tournament",
    "out-of-time": "Closed: the round's time ran out",
}


def pace_named(name: str | None) -> Pace | None:
    return names.find(name, PACES, str, "pace") if name else None


def verdict(game: Game) -> str:
    if game.status == "finished" and not game.winners:
        leaders = game.standings.leaders
        if 0 < len(leaders) < len(game.players):
            level = dict.fromkeys(team_name(game, seat) for seat in leaders)
            return f"A draw between {listed(level)}"
    if game.closure:
        return _CLOSURES.get(game.closure, "Closed")
    if not (game.winners and game.state.result):
        return f"The {game.kind.name} is a draw"
    winners = listed(name_of(game, seat) for seat in game.winners)
    wins = "wins" if len(game.winners) == 1 else "win"
    return f"🏆 {winners} {wins}{_HOW_WON.get(game.state.result.reason, '')}"


def pace_terms(game: Game) -> str:
    timing = game.timing
    fate = "hand your seat to the computer" if timing.computer_takes_over else "forfeit"
    return PACES["none"] if timing.pace == "none" else f"{PACES[timing.pace]}; three misses {fate}"


def clock_terms(game: Game) -> str:
    terms = pace_terms(game)
    return f"{terms} · house rules: {plain(game.pack)}" if game.pack else terms


def add_clock(card: Card, game: Game) -> None:
    """The deadline or the pause, and any offer that waits for an answer."""
    timing = game.timing
    if game.status != "active":
        return
    if timing.paused_by:
        who = "a moderator" if timing.paused_by == "moderator" else "the players"
        card.text(f"⏸️ **Paused by {who}.**")
    elif clocks.is_timed(game) and timing.decision:
        missed = [
            f"{name_of(game, s)} has missed {n}"
            for s, n in timing.misses.items()
            if s in game.people
        ]
        card.text(" · ".join([f"-# Time runs out {when(clocks.deadline(game))}", *missed]))
    for offer, seats in timing.offers.items():
        by = listed(name_of(game, seat) for seat in seats)
        card.text(f"🤝 Offered by {by}: **{OFFERS[offer]}**.")
        answer = control("offer-answer", game.id, offer)
        card.buttons(
            button(
                "Agree to end it" if offer == "void" else f"Agree to the {offer}",
                f"{answer}:1",
                SUCCESS,
            ),
            button("Play on" if offer == "void" else f"No {offer}", f"{answer}:0"),
        )


def more_button(game: Game) -> Button | None:
    return button("More", control("more", game.id)) if game.status == "active" else None
