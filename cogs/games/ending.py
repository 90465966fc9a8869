"""The end of a finished game's card: each player's luck, the seal, and who called it."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.games.results import rating_line
from cogs.games.words import name_of
from cogs.ui.card import Card, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from referee.careers import performances
from referee.careers.performances import Performance
from referee.game import Game
from referee.guild import ladder, spectators
from referee.seating import Participant
from referee.service import Referee
from tactics.luck import Luck

_MOST_SEERS = 10


class Ending(NamedTuple):
    luck: Sequence[Luck]
    seers: list[Participant] | None
    by_seat: dict[int, Performance]


async def prepare(referee: Referee, game: Game) -> Ending:
    outline = await referee.histories.outline(game)
    seers = await spectators.who_called_it(referee.storage, game)
    return Ending(outline.luck, seers, await performances.in_game(referee.storage, game))


def add(card: Card, game: Game, ending: Ending) -> None:
    shares = [
        f"{name_of(game, seat)} {_share(each):.0%}"
        for seat, each in enumerate(ending.luck)
        if each.dice
    ]
    lines = [f"-# 🎲 Luck, where 50% is average: {' · '.join(shares)}"] if shares else []
    if game.status == "finished" and not game.computers and (idle := ladder.never_moved(game)):
        lines.insert(0, f"-# Unrated: {listed(name_of(game, seat) for seat in idle)} never moved.")
    card.text(rating_line(game, ending.by_seat), *lines, f"-# Seal `{game.log.chain[:16]}`")
    card.buttons(
        button("Replay", control("replay", game.id, 0)),
        button("Check the dice", control("dice-record", game.id)),
    )
    if ending.seers is not None:
        named = [plain(seer.name) for seer in ending.seers[:_MOST_SEERS]]
        if len(ending.seers) > _MOST_SEERS:
            named.append(f"{len(ending.seers) - _MOST_SEERS} more")
        card.text(f"-# 🔮 Called it: {listed(named) or 'nobody'}")


def luck_lines(game: Game, luck: Sequence[Luck]) -> list[str]:
    return [
        f"🎲 {name_of(game, seat)} made {each.made} of {each.dice} rolls, against "
        f"{each.expected:.1f} expected: luckier than {_share(each):.0%} of games"
        for seat, each in enumerate(luck)
        if each.dice
    ]


def _share(luck: Luck) -> float:
    """It is an estimate, which cannot tell "all" from "nearly all"."""
    return min(0.99, max(0.01, luck.percentile))
