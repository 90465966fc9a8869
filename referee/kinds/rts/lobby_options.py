"""Changing a lobby's options and rules, and keeping its armies legal under them."""

from contextlib import suppress

from msgspec.structs import replace

from formats.house_rules.builtin import balanced
from referee.game import Game
from referee.kinds.rts import lobbies
from referee.lobbies import choice_of
from referee.pace import Pace
from referee.timing.clocks import ALLOWANCES
from rules.errors import Refusal
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.presets import CampaignOptions, Preset, Start
from rules.rts.state import Army
from rules.ruleset import Ruleset, standard

_SLOWEST: dict[Start, Pace] = {"skirmish": "daily"}
"""For the preset with that start, so that a group finishes it in a fortnight."""


def change(game: Game, options: CampaignOptions, was: Ruleset, rules: Ruleset) -> None:
    """From the rules that it had. A turn limit that nobody chose follows the start."""
    lobby = lobbies.open_lobby(game)
    before = lobby.options
    if options.turn_limit == replace(before, turn_limit=None).last_turn(was.codex):
        options = replace(options, turn_limit=None)
    lobby.take(options, rules.codex)
    lobbies.adopt(game, lobby, rules)
    lobby.armies = [
        carried_over(army, (was.codex, before.start), (rules.codex, options.start))
        for army in lobby.armies
    ]


def use_preset(game: Game, preset: Preset, was: Ruleset) -> None:
    """The lobby keeps whatever presets have no say in."""
    lobby = lobbies.open_lobby(game)
    options = replace(
        preset.options,
        turn_limit=lobby.turn_limit,
        duels=lobby.duels,
        leaders_duel=lobby.leaders_duel,
    )
    change(game, options, was, rules_for(preset, was))
    game.timing.pace = pace_for(preset, game)


def pace_for(preset: Preset, game: Game) -> Pace:
    """The host's choice, or else the faster of the server's and the preset's."""
    usual = lobbies.open_lobby(game).server_pace
    if usual is None:
        return game.timing.pace
    return min(usual, _SLOWEST.get(preset.options.start, usual), key=ALLOWANCES.__getitem__)


def choose_pace(game: Game, pace: Pace) -> None:
    game.timing.pace, lobbies.open_lobby(game).server_pace = pace, None


def rules_for(preset: Preset, usual: Ruleset) -> Ruleset:
    """A preset does not take a server's own house rules away."""
    if choice_of(usual) == "server":
        return usual
    return balanced() if preset.rules == "balanced" else standard()


def carried_over(army: Army, was: tuple[Codex, Start], now: tuple[Codex, Start]) -> Army:
    """An army that its player picked is kept if it can be. A default one follows the rules."""
    codex, start = now
    if all(faction.name != army.faction for faction in codex.factions):
        return presets.default_army(codex, codex.factions[0].name, start)
    usual = presets.default_army(was[0], army.faction, was[1], army.age)
    if army.recruits != usual.recruits and (was[1] == "skirmish") == (start == "skirmish"):
        with suppress(Refusal):
            presets.army_price(codex, army, start)
            return army
    age = army.age if army.age in codex.skirmish_rules.ages else None
    return replace(presets.default_army(codex, army.faction, start, age), chapter=army.chapter)
