"""A moderator's list of all the server's games."""

from collections.abc import Sequence

from cogs.app import App
from cogs.games import access
from cogs.games.status import verdict
from cogs.games.words import fixture_name, link_to, matchup, name_of
from cogs.ui.card import GREY, Card, button
from cogs.ui.pages import steps
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import listed, plain, when
from referee.breaks import with_breaks
from referee.game import LIVE, OVER, Game, Status
from referee.timing import clocks
from rules import names

ON_A_PAGE = 6
_GROUPS: dict[str, Sequence[Status]] = {"going": LIVE, "over": OVER}
_TITLES = {"going": "Games in progress", "over": "Past games"}
_LONGEST_ABOUT = 60

routes: Routes[App] = Routes()


@routes.on("all-games")
async def show(app: App, reply: Reply, group: str, page: int) -> None:
    """It loads only the games on the page."""
    access.require_moderator(reply)
    group, guild_id = names.find(group, _GROUPS, str, "list"), reply.guild_id
    places = await app.storage.places(guild_id, _GROUPS[group], reply.user_id)
    ids = [
        game_id
        async for game_id, place in with_breaks(places)
        if place is None or await access.can_see_place(app, reply.interaction, guild_id, place)
    ]
    last = max(0, len(ids) - 1) // ON_A_PAGE
    page = max(0, min(page, last))
    shown = ids[page * ON_A_PAGE : (page + 1) * ON_A_PAGE]
    card = Card(f"### {_TITLES[group]}: {len(ids)}", GREY)
    card.text(*[_lines(app, game) async for game in app.storage.each_of(guild_id, shown)])
    if hidden := len(places) - len(ids):
        card.text(f"-# And {hidden} in channels that you cannot see.")
    if last:
        card.text(f"-# Page {page + 1} of {last + 1}, the most recently played first")
        turns = {"First": 0, "Earlier": page - 1, "Later": page + 1, "Last": last}
        card.buttons(*steps(turns, page, last, "all-games", group))
    others = (other for other in _GROUPS if other != group)
    card.buttons(*(button(_TITLES[other], control("all-games", other, 0)) for other in others))
    await reply.panel(card)


def _lines(app: App, game: Game) -> str:
    about = plain(names.shorten(app.presenter(game).about(game), _LONGEST_ABOUT))
    about = " · ".join(filter(None, [fixture_name(game), about]))
    return (
        f"[{game.kind.name.title()}]({link_to(game)}) {matchup(game)}\n-# {_state(game)}\n"
        f"-# {about} · <t:{int(game.dated)}:d> · `{game.id}`"
    )


def _state(game: Game) -> str:
    if game.status in OVER:
        return verdict(game) if game.played else f"never started: {game.closure}"
    if game.timing.paused_by:
        return "paused"
    awaited = listed(name_of(game, seat) for seat in game.awaited)
    is_timed = not game.played or clocks.is_timed(game)
    deadline = f", time runs out {when(clocks.deadline(game))}" if is_timed else ""
    return f"waiting for {awaited or 'more players'}{deadline}"
