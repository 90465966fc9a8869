"""The presets' menu, and the host's private panel with each option on its own."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from cogs.app import App
from cogs.games import rule_sets, showing
from cogs.games.status import PACES, pace_named
from cogs.rts.lobby import preview, terms
from cogs.ui.card import GOLD, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.guild import house_rules
from referee.kinds.rts import lobbies, lobby_options, lobby_teams
from referee.kinds.rts.turns import notes_of
from referee.lobbies import RtsLobby
from render.rts.preview import draw_preview
from rules import names
from rules.rts import presets
from rules.rts.map import layouts
from rules.rts.presets import CampaignOptions

Choice = TypeVar("Choice", bound=str)

routes: Routes[App] = Routes()

TURNS = {
    "alternate": "One player after another",
    "together": "Everyone plans at once, in secret, so a round takes one move's time",
}
_BY_PLAYERS = "players"


@routes.on("muster-options")
async def show(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    lobbies.require_host(game, reply.user_id)
    await reply.private(await _panel(app, game))


@routes.on("muster-option")
async def change(app: App, reply: Reply, game_id: str, which: str) -> None:
    async with app.hold(reply, game_id) as game:
        lobby = lobbies.require_host(game, reply.user_id)
        if which == "teams":
            lobby_teams.arrange(lobby, reply.value)
        elif which == "pace":
            lobby_options.choose_pace(game, pace_named(reply.value) or game.timing.pace)
        elif which == "preset":
            lobby_options.use_preset(game, presets.named(reply.value), house_rules.of_lobby(game))
        else:
            await _change_terms(app, game, which, reply.value)
        await showing.commit(app, reply, game, lambda: _panel(app, game))


async def _change_terms(app: App, game: Game, which: str, value: str) -> None:
    was = rules = house_rules.of_lobby(game)
    if which == "rules":
        rules = await house_rules.of_guild(app.storage, game.guild_id, rule_sets.rules_named(value))
    lobby_options.change(game, _with(lobbies.open_lobby(game).options, which, value), was, rules)


def _with(options: CampaignOptions, which: str, value: str) -> CampaignOptions:
    match which:
        case "start":
            start = names.find(value, terms.STARTS, str, "start")
            by_players = options.players_place_mines and start != "skirmish"
            return replace(options, start=start, players_place_mines=by_players)
        case "turns":
            return replace(options, together=names.find(value, TURNS, str, "turns") == "together")
        case "layout" if value == _BY_PLAYERS:
            return replace(options, layout=layouts.DEFAULT, players_place_mines=True)
        case "layout":
            return replace(options, layout=layouts.named(value), players_place_mines=False)
    return options


async def _panel(app: App, game: Game) -> Card:
    lobby, codex = lobbies.open_lobby(game), house_rules.of_lobby(game).codex
    setup = preview.setup_of(game, lobby, codex)
    card = Card("### Options", GOLD).text(*terms.summary(game, lobby, codex))
    preview.add(card, setup, await app.pictures.run(game.guild_id, draw_preview, setup))
    menus = {
        "layout": _layouts(lobby),
        "start": _one_of("Start", terms.STARTS, lobby.options.start),
        "turns": _one_of("Turns", TURNS, "together" if lobby.together else "alternate"),
        "teams": terms.team_menu(lobby),
        "rules": rule_sets.options(notes_of(game).rules),
        "pace": _one_of("Pace", PACES, game.timing.pace),
    }
    for which, options in menus.items():
        card.menu(control("muster-option", game.id, which), which.title(), options)
    return card


def _one_of(title: str, choices: Mapping[Choice, str], chosen: str) -> list[Option]:
    return [Option(f"{title}: {key}", key, text, key == chosen) for key, text in choices.items()]


def _layouts(lobby: RtsLobby) -> list[Option]:
    chosen = _BY_PLAYERS if lobby.players_place_mines else lobby.layout
    options = [
        Option(f"Layout: {layout.name}", key, layout.summary, key == chosen)
        for key, layout in layouts.LAYOUTS.items()
    ]
    by_players = Option("Layout: players place the mines", _BY_PLAYERS, "", chosen == _BY_PLAYERS)
    return options if lobby.skirmish else [*options, by_players]
