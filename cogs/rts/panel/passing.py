"""The panel's page for passing points to an ally."""

from cogs.app import App
from cogs.games.words import name_of
from cogs.rts import words
from cogs.rts.panel.desk import TYPED, Desk
from cogs.ui.card import GOLD, Button, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.kinds.rts import turns
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts.options import TurnOptions

_AMOUNTS = (25, 50, 100, 200, 400)

routes: Routes[App] = Routes()


def way_in(desk: Desk) -> Button | None:
    has_ally = TurnOptions(desk.field, desk.seat).allies_to_pay()
    return button("Pass points", desk.control("rts-pass")) if has_ally else None


@routes.on("rts-pass")
async def show_page(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    await reply.panel(page(Desk(game, turns.seat_on_turn(game, reply.user_id))))


def page(desk: Desk) -> Card:
    players = desk.field.world.players
    pool = players[desk.seat].pool
    card = Card("### Pass points", GOLD).text(
        f"You have **{count(pool, 'point')}**. An ally can spend what you pass in their next turn."
    )
    amounts = [
        *(
            Option(count(n, "point"), str(n), f"Leaves you {pool - n}")
            for n in _AMOUNTS
            if n < pool
        ),
        Option(f"All {pool}", str(pool), "Leaves you none"),
        Option("Another amount…", TYPED),
    ]
    for ally in TurnOptions(desk.field, desk.seat).allies_to_pay():
        purse = f"{count(players[ally].pool, 'point')} · {words.ages(players[ally])}"
        card.text(f"{SIDE_MARKS[ally]} **{name_of(desk.game, ally)}** has {purse}")
        card.menu(desk.order("pass", str(ally)), f"Pass to {desk.game.players[ally].name}", amounts)
    return card.buttons(desk.page_button())
