"""The controls on a duel's card, and the private panel behind Details."""

from cogs.app import App
from cogs.duel import board, describe, narration, odds
from cogs.fighters.sheet import sheet
from cogs.games import showing
from cogs.games.words import name_of
from cogs.ui import long_menus
from cogs.ui.card import GREY, OPTION_LIMIT, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import paginate, plain
from referee.game import Game
from rules.duel import game as duel
from rules.duel.read import read_of
from rules.duel.state import FightOn, Order
from rules.errors import Refusal, Remedy

_MOST_MENUS = 12

routes: Routes[App] = Routes()


@routes.on("duel")
async def press(app: App, reply: Reply, game_id: str, decision: int, token: str) -> None:
    async with app.hold(reply, game_id) as game:
        await _play(app, reply, game, decision, token)


@routes.on("duel-pick")
async def pick(app: App, reply: Reply, game_id: str, decision: int, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        if game.kind.duel_in(game, game.own_seat(reply.user_id)).side != seat:
            raise Refusal("That is your opponent's menu. Yours has your name on it.")
        if reply.value == board.MORE:
            await reply.private(await details(app, game, game.seat_of(reply.user_id)))
        else:
            await _play(app, reply, game, decision, reply.value)


@routes.on("duel-panel")
async def pick_privately(app: App, reply: Reply, game_id: str, decision: int, _: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = _order(game, reply, decision, reply.value)
        await showing.commit(app, reply, game, lambda: details(app, game, seat))


@routes.on("duel-details")
async def show_details(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    await reply.panel(await details(app, game, game.seat_of(reply.user_id)))


@routes.on("history")
async def history(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    terms = game.duel.terms
    names = narration.fighter_names(terms, [player.name for player in game.players])
    happened = [event for entry in await app.storage.entries(game) for event in entry.events]
    blocks = await app.pictures.run(game.guild_id, narration.narrate, terms, names, happened)
    await reply.panel(paged("History", blocks, page, "history", game_id))


async def _play(app: App, reply: Reply, game: Game, decision: int, token: str) -> None:
    _order(game, reply, decision, token)
    await showing.commit(app, reply, game)


def _order(game: Game, reply: Reply, decision: int, token: str) -> int:
    seat = game.own_seat(reply.user_id)
    if game.status != "active":
        raise Refusal("This duel is over.")
    if decision != game.state.decision:
        reason = "The duel has moved on since then, so nothing was done."
        raise Refusal(reason, Remedy("duel", game.id))
    view, side, _, _ = game.kind.duel_in(game, seat)
    if side is None:
        raise Refusal("This duel is between two other players.")
    game.kind.fight(game, seat, _parse(view, side, token))
    return seat


def _parse(view: duel.DuelView, seat: int, token: str) -> Order:
    if token in ("fight-on", "stop"):
        return FightOn(token == "fight-on")
    options = view.choices[seat]
    if len(options) < 2:
        raise Refusal("You have nothing to decide just now: it is up to your opponent.")
    by_token = {"plain": options[0]} | {describe.token(choice): choice for choice in options}
    if token not in by_token:
        raise Refusal("That is not one of your choices now.")
    return by_token[token]


async def details(app: App, game: Game, viewing_seat: int | None) -> Card:
    """Both fighters in full and, for a player, their own secret choice and all the others."""
    view, viewer, seats, has_hints = game.kind.duel_in(game, viewing_seat)
    card = Card(accent=GREY)
    for seat, fighter in zip(seats, view.terms.fighters, strict=True):
        about = sheet(fighter, in_arena=view.terms.in_arena)
        card.text(f"**{plain(fighter.name)}** ({name_of(game, seat)})", about)
    if viewer is not None and len(choices := view.choices[viewer]) > 1:
        if view.fighting_on[viewer]:
            card.text("You are **fighting on**. Choose anything to stop.")
        elif view.own_pick:
            chosen = plain(describe.label(view, viewer, view.own_pick))
            card.text(f"You chose **{chosen}**. You can change it until your opponent has chosen.")
        options = [board.option(view, viewer, choice) for choice in choices]
        if has_hints and app.limits.strain.is_high():
            card.text("-# The bot is too busy for hints just now. Refresh in a moment.")
        elif has_hints:
            outlooks = await app.referee.turns.run(
                game.guild_id, odds.hints, view.terms, view.position, viewer, choices
            )
            options = [
                o._replace(description=f"{h}. {o.description}")
                for o, h in zip(options, outlooks, strict=True)
            ]
            lines = [f"**{plain(o.label)}** {h}" for o, h in zip(options, outlooks, strict=True)]
            shown, *more = paginate(lines, 1500)
            basis = "with no read won or lost, " if read_of(view.terms) else ""
            card.rule().text(f"-# Expected wounds, {basis}if your opponent answers plainly", shown)
            card.text("-# The menus below give this for every choice." if more else "")
        for number, part in enumerate(long_menus.split(options, _MOST_MENUS)):
            hint = "Choose" if part == options else f"{part[0].label} … {part[-1].label}"
            custom_id = control("duel-panel", game.id, game.state.decision, number * OPTION_LIMIT)
            card.menu(custom_id, hint, part)
    card.text(f"-# Game `{game.id}` · dice commitment `{game.commitment}`")
    return card.buttons(button("Refresh", control("duel-details", game.id)))
