"""What the cogs need to know of each kind of game. Nothing else in them asks which it has."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from cogs.ui.card import Button, Card
from cogs.ui.reply import Reply
from referee.game import Game, Kind

PreparedT = TypeVar("PreparedT")


class FinalScore(NamedTuple):
    by_seat: list[str]
    """How each ended, in a few words."""
    turns: int


class Presenter(ABC, Generic[PreparedT]):
    kind: Kind
    missed_move: str
    """What happens at a missed deadline, to follow "Then"."""

    @abstractmethod
    async def prepare(self, game: Game) -> PreparedT:
        """Whatever the public card shows that has to be read or drawn first."""

    @abstractmethod
    def card(self, game: Game, prepared: PreparedT) -> Card:
        """The public card, at any stage. It reads no database and starts no work."""

    @abstractmethod
    def about(self, game: Game) -> str:
        """What tells it from another game between the same players. It is not escaped."""

    @abstractmethod
    def wanted(self, game: Game, seat: int) -> str:
        """What an awaited seat is to do, in a sentence or two that a phone's push can show."""

    @abstractmethod
    def final_score(self, game: Game) -> FinalScore: ...

    @abstractmethod
    async def replay_step(self, game: Game, step: int) -> Card: ...

    async def open_replay(self, reply: Reply, game: Game) -> None:
        await reply.panel(await self.replay_step(game, 0))

    async def private_panel(self, game: Game, seat: int) -> Card | None:
        """Where a player gives orders, if that is not on the card itself."""
        return None

    def thread_name(self, game: Game, players: str) -> str:
        """Its beginning is all that a phone shows. It is not escaped."""
        return f"{game.kind.name.title()}: {players}"

    def aftermath(self, game: Game) -> str:
        """What else the news of its end should say."""
        return ""

    def call_button(self, game: Game) -> Button | None:
        """A short cut to play, under a call in the game's channel."""
        return None

    def private_news(self, game: Game, seat: int) -> str:
        """For a call that only the player sees."""
        return ""
