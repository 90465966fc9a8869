"""Duels, as the cogs that serve every game see them."""

from cogs.app import App
from cogs.duel import odds, replay
from cogs.duel.card import duel_card
from cogs.duel.challenge_card import challenge_card, question
from cogs.presenter import Presenter
from cogs.ui.card import Card
from referee.game import Game
from referee.guild import house_rules
from referee.kinds import DUEL
from referee.lobbies import DuelLobby
from rules.duel.state import MELEE_PHASES


class DuelPresenter(Presenter[odds.KnownOdds]):
    kind = DUEL
    missed_move = "a plain move is made for you"

    def __init__(self, app: App) -> None:
        self._app = app

    async def prepare(self, game: Game) -> odds.KnownOdds:
        return await odds.known(self._app, game)

    def card(self, game: Game, prepared: odds.KnownOdds) -> Card:
        if isinstance(game.lobby, DuelLobby):
            return challenge_card(game, game.lobby, house_rules.of_lobby(game).ready_made)
        return duel_card(game, prepared)

    def about(self, game: Game) -> str:
        terms = game.lobby if isinstance(game.lobby, DuelLobby) else game.duel.terms
        return f"{terms.mode}, " + " v ".join(fighter.name for fighter in terms.fighters)

    def wanted(self, game: Game, seat: int) -> str:
        if isinstance(game.lobby, DuelLobby):
            return question(game, game.lobby, seat)
        in_melee = game.duel.position.phase in MELEE_PHASES
        return "Choose your attack." if in_melee else "Choose what your fighter does."

    async def replay_step(self, game: Game, step: int) -> Card:
        return await replay.step_card(self._app, game, step)
