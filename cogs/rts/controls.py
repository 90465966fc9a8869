"""The controls on a campaign's card and panel."""

from cogs.app import App
from cogs.games import showing
from cogs.rts import ordering, verbs
from cogs.rts.panel import overview, panel_for
from cogs.rts.panel.desk import TYPED, Desk
from cogs.ui import forms
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.game import Game
from referee.kinds.rts import turns
from rules.rts import game as campaign
from rules.rts.orders import Answer
from tactics.rts import intents
from tactics.rts.computers import choose_mine

_ANSWER = "answer"
_STAYS_ON_ITS_PAGE = ("repeat", "rally", "train-one", "upgrade", "hold-fire")

routes: Routes[App] = Routes()


@routes.on("rts-open")
async def open_panel(app: App, reply: Reply, game_id: str) -> None:
    await show_page(app, reply, game_id, "")


@routes.on("rts-pick")
async def pick_page(app: App, reply: Reply, game_id: str, _: str) -> None:
    await show_page(app, reply, game_id, reply.value)


@routes.on("rts-page")
async def show_page(app: App, reply: Reply, game_id: str, name: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    await reply.panel(await panel_for(app, game, game.own_seat(reply.user_id), name))


@routes.on("rts-briefing")
async def show_briefing(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    desk = Desk(game, game.own_seat(reply.user_id))
    await reply.panel(await app.pictures.run(game.guild_id, overview.in_full, desk, page))


@routes.on("rts-do")
async def give_order(app: App, reply: Reply, game_id: str, step: int, verb: str, who: str) -> None:
    question = verbs.QUESTIONS.get(verb, "Square, such as C4")
    what = await _answer(reply, question, needed=verb == "split")
    if what is None:
        return
    async with app.hold(reply, game_id) as game:
        turns.require_step(game, turns.seat_on_turn(game, reply.user_id), step)
        intent, page = verbs.INTENTS[verb], who if verb in _STAYS_ON_ITS_PAGE else ""
        await ordering.give(
            app, reply, game, lambda field, seat: intent(field, seat, who, what), page
        )


@routes.on("rts-resite")
async def move_new_building(app: App, reply: Reply, game_id: str, step: int) -> None:
    place = await _answer(reply, "Square, such as C4 or C4 ne")
    if place is None:
        return
    async with app.hold(reply, game_id) as game:
        seat = turns.seat_on_turn(game, reply.user_id)
        turns.require_step(game, seat, step)
        last = turns.take_back_building(game, seat)
        await ordering.give(app, reply, game, lambda f, s: intents.build(f, s, place, last.kind))


@routes.on("rts-mine")
async def place_mine(app: App, reply: Reply, game_id: str, decision: int, how: str) -> None:
    place = await _answer(reply, "Square, such as C2", needed=how == TYPED)
    if place is None:
        return
    async with app.hold(reply, game_id) as game:
        view = campaign.view(game.campaign, turns.seat_on_turn(game, reply.user_id))
        turns.require_decision(game, decision)
        order = (
            intents.mine_site(view.field(), place)
            if how
            else choose_mine(view, game.computer_dice())
        )
        await ordering.end_turn(app, reply, game, order)


@routes.on("rts-undo")
async def undo(app: App, reply: Reply, game_id: str, step: int) -> None:
    async with app.hold(reply, game_id) as game:
        turns.require_step(game, turns.seat_on_turn(game, reply.user_id), step)
        await ordering.undo(app, reply, game)


@routes.on("rts-finish")
async def end_with_care(app: App, reply: Reply, game_id: str, decision: int) -> None:
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        turns.require_decision(game, decision)
        await ordering.end_with_care(app, reply, game)


@routes.on("rts-end-anyway")
async def end_anyway(app: App, reply: Reply, game_id: str, decision: int, step: int) -> None:
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        turns.require_decision(game, decision)
        await ordering.end_with_care(app, reply, game, warned_at=step)


@routes.on("rts-end")
async def end_turn(app: App, reply: Reply, game_id: str, decision: int) -> None:
    """With no warning, as the cards that carry it promise."""
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        turns.require_decision(game, decision)
        await ordering.end_turn(app, reply, game)


@routes.on("rts-reopen")
async def reopen(app: App, reply: Reply, game_id: str, decision: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        if not turns.has_ended(game, seat):  # Ahead, it may have outlasted others' turns.
            turns.require_decision(game, decision)
        await ordering.reopen(app, reply, game, seat)


@routes.on("rts-answer")
async def answer_challenge(
    app: App, reply: Reply, game_id: str, decision: int, accepts: int
) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        turns.require_decision(game, decision)
        await app.referee.act(game, Game.play, seat, Answer(bool(accepts)))
        await showing.commit(app, reply, game)


@routes.on("rts-resolve")
async def set_standing_answer(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        await app.referee.act(
            game, turns.set_standing_answer, seat, overview.ANSWERS[reply.value][1]
        )
        await ordering.commit(app, reply, game, seat)


@routes.on("rts-resign")
async def resign(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        game.resign(game.own_seat(reply.user_id))
        await showing.commit(app, reply, game, "You have left the campaign.")


async def _answer(reply: Reply, question: str, needed: bool = False) -> str | None:
    """What was picked or typed. None if a form has been opened to ask, and will come back here."""
    if answers := forms.answers(reply):
        return answers.get(_ANSWER, "")
    if reply.value != TYPED and not needed:
        return reply.value
    await reply.ask(
        forms.form(reply.custom_id, "Your order", forms.field(_ANSWER, question, "", 12, True))
    )
    return None
