"""What is settled before a game starts."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from referee.pace import Pace
from rules.duel.changes import Changes
from rules.duel.recipes import Recipe
from rules.duel.state import USUAL_OPENING, Mode, Opening
from rules.fighters.model import Fighter
from rules.rts import deployment
from rules.rts.codex import Codex
from rules.rts.map import layouts
from rules.rts.presets import CampaignOptions
from rules.rts.state import Army, LayoutKey
from rules.ruleset import Ruleset

RulesChoice = Literal["original", "balanced", "server"]
"""The last is the guild's own pack, or the Original rules if it has none."""


def choice_of(ruleset: Ruleset) -> RulesChoice:
    return "balanced" if ruleset.is_balanced else "server" if ruleset.text else "original"


class DuelLobby(Struct, tag="challenge", omit_defaults=True):
    fighters: tuple[Fighter, Fighter]
    mode: Mode
    stun: bool = True
    version: int = 1
    """Rises with each change, so that nobody accepts terms that they have not seen."""
    opponent_chose: bool = False
    struck: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """Each seat's extra rules that the other has struck out (F4)."""
    agreed: tuple[bool, bool] = (False, False)
    pack: str = ""
    """The text of the house rules that it was opened under."""
    attacks: tuple[Recipe, ...] = ()
    changes: Changes | UnsetType = UNSET
    is_open: bool = False
    """Anyone may take the opponent's seat."""
    answered_late: bool = False
    """Someone had agreed so long ago that they must show that they are still here."""
    opening: Opening = USUAL_OPENING
    """As it was asked for. The duel's leaves each fighter a wound."""
    lent: tuple[bool, bool] = (False, False)
    """The seats whose fighters the bot picked."""
    benched: tuple[Fighter | None, Fighter | None] = (None, None)
    """The fighter that each of those usually takes, if it does not suit this duel."""


class RtsLobby(Struct, tag="muster", omit_defaults=True):
    quick: bool = False
    players_place_mines: bool = False
    turn_limit: int = 100
    duels: int = 2
    leaders_duel: bool = False
    armies: list[Army] = []
    rematch_of: str = ""
    """The game whose players get their armies back if they join."""
    pack: str = ""
    """The text of the house rules that it was opened under."""
    skirmish: bool = False
    together: bool = False
    layout: LayoutKey = layouts.DEFAULT
    teams: list[int] = []
    """Each seat's, and then those of the seats still to be taken. Empty for no teams."""
    against_computers: bool = False
    """People are one team and computers the other, whoever joins. Then `teams` is empty."""
    server_pace: Pace | None = None
    """Kept until the host chooses a pace. So long as it is, a preset may set a faster one."""

    @property
    def options(self) -> CampaignOptions:
        return CampaignOptions(
            "skirmish" if self.skirmish else "quick" if self.quick else "classic",
            self.together,
            self.layout,
            self.players_place_mines,
            self.turn_limit,
            self.duels,
            self.leaders_duel,
        )

    def take(self, options: CampaignOptions, codex: Codex) -> "RtsLobby":
        """Changes to those options, leaving the armies as they are."""
        deployment.check_start(options.start == "skirmish", options.players_place_mines)
        self.quick, self.skirmish = options.start == "quick", options.start == "skirmish"
        self.together, self.turn_limit = options.together, options.last_turn(codex)
        self.layout, self.players_place_mines = options.layout, options.players_place_mines
        self.duels, self.leaders_duel = options.duels, options.leaders_duel
        return self
