"""The panel's page of orders that let a squad look after itself."""

from cogs.app import App
from cogs.rts import choices, pictures, words
from cogs.rts.panel.desk import TYPED_SQUARE, Desk
from cogs.rts.pictures import Picture
from cogs.ui.card import GOLD, Card
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.kinds.rts import turns
from rules.rts.battle.guarding import WATCHED
from rules.rts.geometry import INCH
from rules.rts.options import TurnOptions
from rules.rts.state import Squad
from tactics.rts import intents

_GUARD = f'**Guard** a place or a friend: stay close, and attack enemies within {WATCHED // INCH}".'
_DISTANCE = "**Keep distance**: shoot, and back away from anything that could charge."
_FALL_BACK = "**Fall back**: follow any other order until hurt, and then run for your home base."

routes: Routes[App] = Routes()


@routes.on("rts-away")
async def show_page(app: App, reply: Reply, game_id: str, who: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    desk = Desk(game, turns.seat_on_turn(game, reply.user_id))
    squad = None
    if who != intents.ARMY:
        squad = desk.field.own_squad(desk.seat, intents.unit_at(desk.field, who).id)
    names, chosen = pictures.names_on(game), squad.id if squad else None
    shown = await app.pictures.run(game.guild_id, pictures.focused, desk.view, names, squad=chosen)
    await reply.panel(page(desk, squad, shown))


def page(desk: Desk, squad: Squad | None, shown: list[Picture]) -> Card:
    """With no squad, for all the fighters."""
    field, seat = desk.field, desk.seat
    who, title = (squad.label, words.title(field, squad)) if squad else (intents.ARMY, "")
    card = pictures.add(Card(f"### {plain(title) or 'All your fighters'}", GOLD), shown)
    if squad:
        card.text(f"-# {plain(' · '.join(words.standing_orders(field, squad)))}")
    here, *posts = choices.posts(field, seat, squad)
    card.text(_GUARD).menu(desk.order("guard", who), "Guard", [here, TYPED_SQUARE, *posts])
    subjects = [squad] if squad else intents.fighters(field, seat)
    if any(map(TurnOptions(field, seat).can_keep_distance, subjects)):
        quarries = choices.quarries(field, seat, squad)
        card.text(_DISTANCE).menu(desk.order("keep-distance", who), "Keep distance", quarries)
    if retreats := choices.retreats(field, seat, squad):
        card.text(_FALL_BACK).menu(desk.order("fall-back", who), "Fall back", retreats)
    return card.buttons(desk.page_button(page=who))
