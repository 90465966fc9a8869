"""Setting who charges in an honour duel, and the wounds already lost (H10)."""

from typing import Literal

from msgspec.structs import replace

from cogs.app import App
from cogs.duel.table_words import on_the_model, wounds
from cogs.games import showing
from cogs.ui.card import GOLD, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.kinds.duel import challenges, openings
from rules import names
from rules.duel.state import SEATS, Opening, put

routes: Routes[App] = Routes()

Charging = Literal["me", "my opponent", "neither"]
CHARGERS: dict[str, Literal[0, 1] | None] = {"me": 0, "my opponent": 1, "neither": None}


def opening_named(mine: int, theirs: int, charging: Charging | None) -> Opening | None:
    """From a command's options. None if they were all left out."""
    if mine or theirs or charging:
        return Opening((mine, theirs), CHARGERS[charging or "me"])
    return None


@routes.on("table-opening")
async def show_panel(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    openings.require_challenger(game.own_seat(reply.user_id))
    await reply.private(table_panel(game))


@routes.on("table-charger")
async def set_charger(app: App, reply: Reply, game_id: str) -> None:
    charger = CHARGERS[names.find(reply.value, CHARGERS, str, "side")]
    async with app.hold(reply, game_id) as game:
        opening = challenges.open_challenge(game).opening
        await _change(app, reply, game, replace(opening, charger=charger))


@routes.on("table-wounds")
async def set_wounds(app: App, reply: Reply, game_id: str, seat: int) -> None:
    lost = names.find(reply.value, range(10), str, "number of wounds")
    async with app.hold(reply, game_id) as game:
        opening = challenges.open_challenge(game).opening
        wounds_lost = put(opening.wounds_lost, seat, lost)
        await _change(app, reply, game, replace(opening, wounds_lost=wounds_lost))


async def _change(app: App, reply: Reply, game: Game, opening: Opening) -> None:
    openings.change(game, game.own_seat(reply.user_id), opening)
    await showing.commit(app, reply, game, table_panel(game))


def table_panel(game: Game) -> Card:
    challenge = challenges.open_challenge(game)
    opening = challenges.terms_of(challenge).opens_with
    card = Card("### How do things stand on your table?", GOLD).text(
        "Each pick goes straight onto the challenge card, for your opponent to accept."
    )
    who = [
        f"{fighter.name} ({player.name})"
        for fighter, player in zip(challenge.fighters, game.players, strict=True)
    ]
    chargers = [
        Option(
            "Neither charges" if seat is None else f"{who[seat]} charges",
            value,
            "They are already fighting" if seat is None else "",
            seat == opening.charger,
        )
        for value, seat in CHARGERS.items()
    ]
    card.menu(control("table-charger", game.id), "Who charges?", chargers)
    for seat in SEATS:
        fighter = challenge.fighters[seat]
        options = [
            Option(
                f"{fighter.name}: {wounds(fighter, lost)} lost"
                if lost
                else f"{fighter.name}: unhurt",
                str(lost),
                on_the_model(fighter, fighter.profile.w - lost)
                or f"{game.players[seat].name} starts on {fighter.profile.w - lost} "
                f"of {fighter.profile.w}",
                lost == opening.wounds_lost[seat],
            )
            for lost in range(fighter.profile.w)
        ]
        if len(options) > 1:
            card.menu(control("table-wounds", game.id, seat), f"Wounds: {who[seat]}", options)
    return card
