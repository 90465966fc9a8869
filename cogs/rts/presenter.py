"""Campaigns, as the cogs that serve every game see them."""

from cogs.app import App
from cogs.games.words import matchup, versus
from cogs.presenter import FinalScore, Presenter
from cogs.rts import replay, scores
from cogs.rts.autopilot_words import autopilot_note
from cogs.rts.card import Scene, campaign_card, public_scene
from cogs.rts.lobby.card import LobbyScene, lobby_card, lobby_scene
from cogs.rts.panel import panel_for
from cogs.rts.rounds import progress
from cogs.ui.card import PRIMARY, Button, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import control
from referee.game import Game
from referee.kinds import RTS
from referee.lobbies import RtsLobby

_WANTED = {
    "mines": "Place a mine.",
    "orders": "Give your orders for {turn}.",
    "answer": "Your champion is challenged: accept or flee.",
    "duel": "Choose your champion's attack.",
}


class RtsPresenter(Presenter[Scene | LobbyScene]):
    kind = RTS
    missed_move = "your standing orders play"

    def __init__(self, app: App) -> None:
        self._app = app

    async def prepare(self, game: Game) -> Scene | LobbyScene:
        return (
            await public_scene(self._app, game)
            if game.played
            else await lobby_scene(self._app, game)
        )

    def card(self, game: Game, prepared: Scene | LobbyScene) -> Card:
        if isinstance(prepared, Scene):
            return campaign_card(game, prepared)
        return lobby_card(game, prepared)

    def about(self, game: Game) -> str:
        setup = game.lobby if isinstance(game.lobby, RtsLobby) else game.campaign.setup
        return versus(game, [army.chapter or army.faction for army in setup.armies])

    def wanted(self, game: Game, seat: int) -> str:
        if not game.played:
            return f"Your campaign has players: {matchup(game)}. Press Start when all have joined."
        world = game.campaign.world
        return _WANTED[world.stage].format(
            turn=progress.heading(game.campaign.setup, world.turn).lower()
        )

    def final_score(self, game: Game) -> FinalScore:
        return scores.final_score(game.campaign)

    async def replay_step(self, game: Game, step: int) -> Card:
        return await replay.step_card(self._app, game, step)

    async def open_replay(self, reply: Reply, game: Game) -> None:
        if replay.has_maps(game):
            await replay.show_film(self._app, reply, game.id)
        else:
            await super().open_replay(reply, game)

    async def private_panel(self, game: Game, seat: int) -> Card | None:
        return await panel_for(self._app, game, seat) if game.status == "active" else None

    def call_button(self, game: Game) -> Button | None:
        if game.campaign.world.stage != "orders":
            return None
        return button("Give orders", control("rts-open", game.id), PRIMARY)

    def private_news(self, game: Game, seat: int) -> str:
        return autopilot_note(game, seat)
