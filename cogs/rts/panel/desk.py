"""What every page of the panel is made from: one player's view, and the ids of its controls."""

from cogs.ui.card import Button, Option, button
from cogs.ui.routes import control
from referee.game import Game
from referee.kinds.rts import turns
from rules.rts import game as campaign

WAITING = "waiting"
"""The overview without its menus, for a player who has not begun to plan ahead."""
TYPED = "?"
"""A menu's value for "ask me to type it"."""
TYPED_SQUARE = Option("A square…", TYPED, "Type one, such as C4")


class Desk:
    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat
        self.view = campaign.view(game.campaign, seat)
        self.field = self.view.field()
        self.on_turn = game.is_playable and campaign.hindrance(self.view.world, seat) is None
        """It can give orders: for the turn that is being played, or for its next."""
        self.is_ahead = self.view.ahead_of is not None
        self.has_ended = game.is_playable and turns.has_ended(game, seat)

    def control(self, route: str, *arguments: object) -> str:
        return control(route, self.game.id, *arguments)

    def order(self, verb: str, who: str) -> str:
        return self.control("rts-do", self.view.step, verb, who)

    def order_button(self, label: str, verb: str, who: str) -> Button:
        return button(label, self.order(verb, who))

    def page_button(self, label: str = "Back", page: str = "") -> Button:
        return button(label, self.control("rts-page", page))
