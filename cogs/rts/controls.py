"""The controls on a campaign's card and panel."""

from cogs.app import App
from cogs.rts import play, words
from cogs.rts.card import every_roll, names_of
from cogs.rts.panel import ANSWERS, TYPED, Panel
from cogs.ui import forms
from cogs.ui.card import button
from cogs.ui.pages import LAST, paged
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from cogs.ui.text import plain
from referee.game import Game
from referee.kinds import rts_lobbies
from render.rts import SIDE_MARKS
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.geometry import square_of
from rules.rts.orders import Answer, Concede, Construct, StandingAnswer, Undo
from tactics.rts import intents
from tactics.rts.computers import choose_mine

_ANSWER = "answer"
_STAYS_ON_ITS_PAGE = ("repeat", "rally", "train-one", "upgrade")
_ENTRIES_SHOWN = 60


@route("rts-open")
async def open_panel(app: App, reply: Reply, game_id: str) -> None:
    await show_page(app, reply, game_id, "")


@route("rts-pick")
async def pick_page(app: App, reply: Reply, game_id: str, _: str) -> None:
    await show_page(app, reply, game_id, reply.value)


@route("rts-page")
async def show_page(app: App, reply: Reply, game_id: str, name: str) -> None:
    game = await app.referee.load(reply.guild_id, game_id)
    await reply.panel(await Panel(app, game, game.own_seat(reply.user_id)).page(name))


@route("rts-do")
async def give_order(app: App, reply: Reply, game_id: str, step: int, verb: str, who: str) -> None:
    question = "How many leave? 0 is its characters" if verb == "split" else "Square, such as C4"
    what = await _answer(reply, question, needed=verb == "split")
    if what is None:
        return
    async with app.hold(reply, game_id) as game:
        play.seat_on_turn(game, reply)
        play.require_step(game, step)
        intent, page = intents.INTENTS[verb], who if verb in _STAYS_ON_ITS_PAGE else ""
        await play.give(app, reply, game, lambda field, seat: intent(field, seat, who, what), page)


@route("rts-resite")
async def move_new_building(app: App, reply: Reply, game_id: str, step: int) -> None:
    place = await _answer(reply, "Square, such as C4 or C4 ne")
    if place is None:
        return
    async with app.hold(reply, game_id) as game:
        seat = play.seat_on_turn(game, reply)
        play.require_step(game, step)
        [last] = game.campaign.planned[-1:]
        assert isinstance(last, Construct)
        game.play(seat, Undo())
        await play.give(app, reply, game, lambda f, s: intents.build(f, s, place, last.kind))


@route("rts-mine")
async def place_mine(app: App, reply: Reply, game_id: str, decision: int, how: str) -> None:
    place = await _answer(reply, "Square, such as C2", needed=how == TYPED)
    if place is None:
        return
    async with app.hold(reply, game_id) as game:
        view = campaign.view(game.campaign, play.seat_on_turn(game, reply))
        _require_decision(game, decision)
        order = (
            intents.mine_site(view.field(), place)
            if how
            else choose_mine(view, game.computer_dice())
        )
        await play.end_turn(app, reply, game, order)


@route("rts-undo")
async def undo(app: App, reply: Reply, game_id: str, step: int) -> None:
    async with app.hold(reply, game_id) as game:
        play.require_step(game, step)
        await play.undo(app, reply, game)


@route("rts-end")
async def end_turn(app: App, reply: Reply, game_id: str, decision: int) -> None:
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        _require_decision(game, decision)
        await play.end_turn(app, reply, game)


@route("rts-answer")
async def answer_challenge(
    app: App, reply: Reply, game_id: str, decision: int, accepts: int
) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        _require_decision(game, decision)
        await app.engine.run(game.play, seat, Answer(bool(accepts)))
        await app.commit(reply, game)


@route("rts-resolve")
async def set_standing_answer(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        seat, decision = game.own_seat(reply.user_id), game.campaign.decision
        await app.engine.run(game.play, seat, StandingAnswer(ANSWERS[reply.value][1]))
        game.card_is_current = game.campaign.decision == decision
        await app.commit(reply, game, lambda: Panel(app, game, seat).page())


@route("rts-resign")
async def resign(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        if game.status == "open":
            rts_lobbies.leave(game, reply.user_id)
        else:
            game.play(game.own_seat(reply.user_id), Concede())
        await app.commit(reply, game, "You have left the campaign.")


@route("rts-rolls")
async def show_rolls(app: App, reply: Reply, game_id: str, page: int) -> None:
    """The last round, from its start. /replay has the rest."""
    game = await app.referee.load(reply.guild_id, game_id)
    first = max(min(game.data.last_seen.values(), default=0), game.data.logged - _ENTRIES_SHOWN)
    entries = await app.referee.entries(game, first)
    told = every_roll(game, (event for entry in entries for event in entry.events))
    page = 0 if page == LAST else page
    await reply.panel(paged("Every roll", told, page, "rts-rolls", game_id))


@route("rts-text")
async def as_text(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await app.referee.load(reply.guild_id, game_id)
    field = campaign.view(game.campaign, game.seat_of(reply.user_id)).field()
    world, lines = field.world, []
    for seat, name in enumerate(names_of(game)):
        lines.append(f"{SIDE_MARKS[seat]} **{name}**")
        for unit in (unit for unit in field.units.values() if unit.seat == seat):
            lines.append(f"{plain(words.title(field, unit))} · {words.condition(field, unit)}")
    lines.append("**Mines** " + ", ".join(f"{m.label} in {square_of(m)}" for m in world.mines))
    for kind in sorted({feature.kind for feature in world.terrain}):
        squares = sorted({square_of(feature) for feature in world.terrain if feature.kind == kind})
        lines.append(f"**{kind.title()}s** in {', '.join(squares)}")
    card = paged("The map as text", lines, page, "rts-text", game_id)
    is_player = game.seat_of(reply.user_id) is not None
    await reply.panel(
        card.buttons(button("Orders", control("rts-open", game_id)) if is_player else None)
    )


def _require_decision(game: Game, decision: int) -> None:
    if decision != game.campaign.decision:
        raise Refusal("That turn is already over, so nothing was done. Use the latest card.")


async def _answer(reply: Reply, question: str, needed: bool = False) -> str | None:
    """What was picked or typed. None if a form has been opened to ask, and will come back here."""
    if answers := forms.answers(reply):
        return answers.get(_ANSWER, "")
    if reply.value != TYPED and not needed:
        return reply.value
    custom_id = str(dict(reply.interaction.data or {}).get("custom_id"))
    await reply.ask(
        forms.form(custom_id, "Your order", forms.field(_ANSWER, question, "", 12, True))
    )
    return None
