"""Duels, as the cogs that serve every game see them."""

from cogs.app import App
from cogs.duel import replay
from cogs.duel.card import PreparedDuel, duel_card, live_scene
from cogs.duel.challenge_card import challenge_card, question
from cogs.duel.match_words import match_line
from cogs.duel.pictures import drawing, staging
from cogs.presenter import FinalScore, Presenter
from cogs.ui.card import Card
from referee.game import Game
from referee.guild import house_rules
from referee.kinds import DUEL
from referee.lobbies import DuelLobby
from rules.duel.state import MELEE_PHASES, SEATS, Duel
from rules.names import count, shorten


class DuelPresenter(Presenter[PreparedDuel]):
    kind = DUEL
    missed_move = "a plain move is made for you"

    def __init__(self, app: App) -> None:
        self._app = app

    async def prepare(self, game: Game) -> PreparedDuel:
        app, players = self._app, [player.name for player in game.players]
        if isinstance(game.lobby, DuelLobby):
            versus = staging.versus(game.lobby.fighters, players)
            picture = None if game.closure else await drawing.for_card(app, game, versus)
            return PreparedDuel(picture, app.referee.odds.solution(game))
        if game.status == "active":
            solution = app.referee.odds.solution(game)
            if app.limits.strain.is_brisk():  # A scene would add half as much again to each press.
                return PreparedDuel(solution=solution)
            scene = live_scene(game, solution)
            return PreparedDuel(await drawing.for_card(app, game, scene), solution)
        picture = await drawing.for_card(app, game, replay.outcome_of(game))
        return PreparedDuel(picture, has_review=app.referee.odds.hindsight(game) is not None)

    def card(self, game: Game, prepared: PreparedDuel) -> Card:
        if isinstance(game.lobby, DuelLobby):
            ready_made = house_rules.of_lobby(game).ready_made
            return challenge_card(game, game.lobby, ready_made, prepared.picture, prepared.solution)
        return duel_card(game, prepared)

    def about(self, game: Game) -> str:
        terms = game.lobby if isinstance(game.lobby, DuelLobby) else game.duel.terms
        return f"{terms.mode}, " + " v ".join(fighter.name for fighter in terms.fighters)

    def thread_name(self, game: Game, players: str) -> str:
        fighters = " v ".join(shorten(fighter.name, 20) for fighter in game.duel.terms.fighters)
        return f"{fighters} · {players}"

    def wanted(self, game: Game, seat: int) -> str:
        if isinstance(game.lobby, DuelLobby):
            return question(game, game.lobby, seat)
        in_melee = game.duel.position.phase in MELEE_PHASES
        return "Choose your attack." if in_melee else "Choose what your fighter does."

    def final_score(self, game: Game) -> FinalScore:
        return FinalScore([_fate(game.duel, seat) for seat in SEATS], game.duel.turns)

    def aftermath(self, game: Game) -> str:
        return match_line(game)

    async def replay_step(self, game: Game, step: int) -> Card:
        return await replay.step_card(self._app, game, step)


def _fate(duel: Duel, seat: int) -> str:
    result, has_hull = duel.result, duel.terms.fighters[seat].hull
    if result and seat in result.slain:
        return "wrecked" if has_hull else "slain"
    if result and result.reason == "resigned" and result.winner != seat:
        return "resigned"
    return f"{count(duel.position.sides[seat].wounds, 'hull point' if has_hull else 'wound')} left"
