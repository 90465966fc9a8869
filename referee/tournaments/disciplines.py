"""All that differs between a tournament of duels and one of campaigns."""

import hashlib
from abc import ABC, abstractmethod
from typing import NamedTuple

from referee.game import Game, Kind
from referee.kinds import DUEL, RTS
from referee.kinds.duel import challenges, matches
from referee.kinds.rts.turns import notes_of
from referee.lobbies import DuelLobby, choice_of
from referee.tournaments.model import EventTerms, Registration
from rules.duel import game as duel
from rules.duel import turns
from rules.duel.state import SEATS, Terms
from rules.errors import Refusal
from rules.fighters.model import Fighter
from rules.rts import game as rts
from rules.rts import presets, victory
from rules.ruleset import Ruleset


class SeriesScore(NamedTuple):
    """Of a game, or of the match that it is part of. All by the game's seats."""

    wins: tuple[int, int]
    is_over: bool
    winner: int | None


class Discipline(ABC):
    kind: Kind
    fields: str
    """What an entrant registers."""
    slowness: int = 1
    """How many duels' time one game is given."""

    @abstractmethod
    def to_lend(self, terms: EventTerms, ruleset: Ruleset) -> list[Registration]: ...

    @abstractmethod
    def ladder(self, terms: EventTerms, ruleset: Ruleset) -> str | None:
        """The one whose ratings seed it."""

    @abstractmethod
    def start(
        self, game: Game, terms: EventTerms, ruleset: Ruleset, sides: list[Registration], salt: str
    ) -> None: ...

    @abstractmethod
    def lead(self, game: Game, seat: int) -> tuple[float, ...]:
        """How well the seat stands in a game that was cut short."""

    def score(self, game: Game) -> SeriesScore:
        wins = int(0 in game.winners), int(1 in game.winners)
        return SeriesScore(wins, True, next(iter(game.winners), None))


class DuelDiscipline(Discipline):
    kind, fields = DUEL, "fighter"

    def to_lend(self, terms: EventTerms, ruleset: Ruleset) -> list[Registration]:
        free = [f for f in ruleset.ready_made if not (bar(terms, f) or to_approve(terms, f))]
        if not free:
            raise Refusal("These rules have no ready-made fighter of that class. Choose another.")
        return [Registration(fighter=each) for each in free]

    def ladder(self, terms: EventTerms, ruleset: Ruleset) -> str | None:
        return f"balanced-{terms.weight}" if terms.weight and ruleset.is_balanced else terms.weight

    def start(
        self, game: Game, terms: EventTerms, ruleset: Ruleset, sides: list[Registration], salt: str
    ) -> None:
        first, second = (each.fighter for each in sides if each.fighter)
        agreed = DuelLobby((first, second), terms.mode)
        challenges.adopt(game, agreed, ruleset)
        matches.arrange(game, terms.best_of)
        game.start(challenges.terms_of(agreed), salt)

    def lead(self, game: Game, seat: int) -> tuple[float, ...]:
        """The share of its wounds that the fighter has left."""
        state = game.duel
        return (state.position.sides[seat].wounds / turns.fresh_side(state.terms, seat).wounds,)

    def score(self, game: Game) -> SeriesScore:
        match = matches.score(game)
        if match is None:
            return super().score(game)
        return SeriesScore(match.wins, match.is_over, match.winner)


class CampaignDiscipline(Discipline):
    kind, fields, slowness = RTS, "faction", 2

    def to_lend(self, terms: EventTerms, ruleset: Ruleset) -> list[Registration]:
        return [Registration(faction=each.name) for each in ruleset.codex.factions]

    def ladder(self, terms: EventTerms, ruleset: Ruleset) -> str | None:
        return "balanced-campaign" if ruleset.is_balanced else "campaign"

    def start(
        self, game: Game, terms: EventTerms, ruleset: Ruleset, sides: list[Registration], salt: str
    ) -> None:
        seed = hashlib.sha256(f"{game.commitment}:{salt}".encode()).hexdigest()[:16]
        options = presets.PRESETS[presets.RECOMMENDED].options
        factions = [each.faction for each in sides]
        game.pack, notes_of(game).rules = challenges.name_of(ruleset), choice_of(ruleset)
        game.start(presets.make_setup(options, ruleset.codex, factions, seed), salt)

    def lead(self, game: Game, seat: int) -> tuple[float, ...]:
        """As a skirmish ends: by the mines' score, and then by forces."""
        field = rts.view(game.campaign, None).field()
        return field.world.players[seat].score, victory.score(field, seat)


DISCIPLINES = {each.kind.name: each for each in (DuelDiscipline(), CampaignDiscipline())}


def of(terms: EventTerms) -> Discipline:
    return DISCIPLINES[terms.kind]


def bar(terms: EventTerms, fighter: Fighter) -> str:
    """Why the fighter cannot enter, if it cannot."""
    try:
        duel.check(Terms((fighter, fighter), terms.mode))
    except Refusal as refusal:
        return str(refusal)
    if terms.weight and fighter.weight != terms.weight:
        return (
            f"{fighter.name} is not of the {terms.weight.title()} class, which this event is for."
        )
    return ""


def to_approve(terms: EventTerms, fighter: Fighter) -> list[str]:
    """What an opponent would have to approve in a challenge."""
    return challenges.concerns(DuelLobby((fighter, fighter), terms.mode), SEATS[0])
