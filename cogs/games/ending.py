"""The end of a finished game's card: each player's luck, the dice secret, and who called it."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.games.words import name_of
from cogs.ui.card import Card, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from referee.game import Game
from referee.guild import ladder, spectators
from referee.seating import Participant
from referee.service import Referee
from tactics.luck import Luck

_MOST_SEERS = 10


class Ending(NamedTuple):
    luck: Sequence[Luck]
    seers: list[Participant] | None


async def prepare(referee: Referee, game: Game) -> Ending:
    outline = await referee.histories.outline(game)
    return Ending(outline.luck, await spectators.who_called_it(referee.storage, game))


def add(card: Card, game: Game, ending: Ending) -> None:
    lines = [
        f"-# 🎲 {name_of(game, seat)} made {each.made} of {each.dice} rolls, against "
        f"{each.expected:.1f} expected: luckier than {_share(each):.0%} of games"
        for seat, each in enumerate(ending.luck)
        if each.dice
    ]
    if game.status == "finished" and not game.computers and (idle := ladder.never_moved(game)):
        lines.insert(0, f"-# Unrated: {listed(name_of(game, seat) for seat in idle)} never moved.")
    card.text(*lines, f"-# Dice secret `{game.secret.hex()}`", f"-# Seal `{game.log.chain[:16]}`")
    card.buttons(
        button("Replay", control("replay", game.id, 0)),
        button("Check the dice", control("dice-record", game.id)),
    )
    if ending.seers is not None:
        named = [plain(seer.name) for seer in ending.seers[:_MOST_SEERS]]
        if len(ending.seers) > _MOST_SEERS:
            named.append(f"{len(ending.seers) - _MOST_SEERS} more")
        card.text(f"-# 🔮 Called it: {listed(named) or 'nobody'}")


def _share(luck: Luck) -> float:
    """It is an estimate, which cannot tell "all" from "nearly all"."""
    return min(0.99, max(0.01, luck.percentile))
