"""The end of a finished game's card: each player's luck, and the dice secret."""

from typing import TYPE_CHECKING

from cogs.ui.card import Card, button
from cogs.ui.routes import control
from cogs.ui.text import name_of
from referee.game import Game
from tactics import luck

if TYPE_CHECKING:
    from cogs.app import App


async def add_proof(app: "App", card: Card, game: Game) -> None:
    happened = [event for entry in await app.referee.entries(game) for event in entry.events]
    lines = [
        f"-# 🎲 {name_of(game, seat)} made {each.made} of {each.dice} rolls, against "
        f"{each.expected:.1f} expected: luckier than {each.percentile:.0%} of games"
        for seat, each in enumerate(luck.tally(happened, len(game.players)))
        if each.dice
    ]
    card.text(*lines, f"-# Dice secret `{game.secret.hex()}`", f"-# Seal `{game.data.chain[:16]}`")
    card.buttons(
        button("Replay", control("replay", game.id, 0)),
        button("Check the dice", control("dice-record", game.id)),
    )
