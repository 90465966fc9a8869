"""The autopilot's page of the panel."""

import re

from cogs.app import App
from cogs.games import showing
from cogs.rts import ordering
from cogs.rts.autopilot_words import still_to_buy
from cogs.rts.panel.desk import WAITING
from cogs.ui.card import GOLD, SUCCESS, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.kinds.rts import autopilot
from rules.names import count
from rules.rts import game as campaign
from tactics.rts import shopping_list

_SPELLS = (5, 10, autopilot.DEFAULT_TURNS)

routes: Routes[App] = Routes()


def autopilot_page(game: Game, seat: int) -> Card:
    pilot = autopilot.shown(game, seat)
    known = shopping_list.known_wishes(campaign.view(game.campaign, seat).field(), seat)
    card = Card("### Autopilot", GOLD).text(
        "It buys your list in order, and ends your turns. It stops when the list is done, "
        "an enemy comes near, you take a loss, a building is damaged, or its turns are up."
    )
    wishes = (f"{n}. {name}" for n, name in enumerate(still_to_buy(game, seat), 1))
    card.text(*wishes if pilot.wishes else ["-# The list is empty: it would only end turns."])
    card.text(
        f"**It is on**, for {count(pilot.turns, 'more turn')} at most." if pilot.turns else ""
    )
    options = [Option(name, wish) for wish, name in known.items()]
    card.menu(control("pilot", game.id, "add", len(pilot.wishes)), "Add to the list", options)
    card.buttons(
        *(
            button(f"Play {n} turns", control("pilot", game.id, "start", n), SUCCESS)
            for n in _SPELLS
            if not pilot.turns
        )
    )
    return card.buttons(
        button("Stop", control("pilot", game.id, "stop", 0)) if pilot.turns else None,
        button("Clear the list", control("pilot", game.id, "clear", 0)) if pilot.wishes else None,
        button("Back", control("rts-page", game.id, "")),
    )


@routes.on("pilot-page")
async def show_page(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    await reply.panel(autopilot_page(game, game.own_seat(reply.user_id)))


@routes.on("pilot")
async def adjust(app: App, reply: Reply, game_id: str, action: str, number: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        pilot = autopilot.of(game, seat)
        if action == "start":
            await _engage(app, reply, game, seat, number)
            return
        if action == "add" and number == len(pilot.wishes):
            autopilot.wish(game, seat, [reply.value])
        elif action == "clear":
            autopilot.clear(game, seat)
        elif action == "stop":
            autopilot.disengage(game, seat)
        game.card_is_current = True
        await showing.commit(app, reply, game, autopilot_page(game, seat))


async def start(app: App, reply: Reply, game_id: str, buy: str, turns: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        if buy:
            autopilot.clear(game, seat)
            parts = re.split(r",|\bthen\b|\band\b", buy, flags=re.IGNORECASE)
            autopilot.wish(game, seat, [part for part in parts if part.strip()])
        await _engage(app, reply, game, seat, turns)


async def _engage(app: App, reply: Reply, game: Game, seat: int, turns: int) -> None:
    autopilot.engage(game, seat, turns)
    await ordering.commit(app, reply, game, seat, WAITING)
