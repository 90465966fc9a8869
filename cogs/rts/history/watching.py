"""Watch the turn: the turns that the card reports, as an animation."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

from cogs.app import App
from cogs.rts import pictures
from cogs.rts.history import happenings, rewinding
from cogs.ui.card import FILE_LIMIT, GOLD, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.kinds.rts import turns
from referee.log import Entry
from render.rts import alt_text
from render.rts.animation import MOST_TURNS, animate_turns
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.events import Concluded, RoundOrdered, TurnBegan, TurnTaken
from rules.rts.state import Campaign

CHECKPOINT_EVERY = 16
"""In log entries. The drawings' cache keeps them, so only a first press replays the whole game."""

routes: Routes[App] = Routes()


def has_turns(game: Game) -> bool:
    """Whether any turn has been played."""
    if game.campaign.setup.together:
        return turns.notes_of(game).resolved_at > 0
    return sum(player.turns for player in game.campaign.world.players) > 1


@routes.on("rts-watch")
async def watch(app: App, reply: Reply, game_id: str, page: int) -> None:
    """Page 0 has the latest turns."""
    game = await app.storage.load(reply.guild_id, game_id)
    if not has_turns(game):
        raise Refusal("Nobody has ended a turn yet, so there is nothing to watch.")
    spans = await _spans(app, game, happenings.first_for(game, reply.user_id))
    page = max(0, min(page, len(spans) - 1))

    async def film() -> Card:
        gif, alt = await _film(app, game, *spans[page])
        card = Card(accent=GOLD).picture("turn.gif", gif, alt.decode())
        is_last = page == len(spans) - 1
        return card.buttons(
            None if is_last else button("Earlier turns", control("rts-watch", game.id, page + 1)),
            button("Later turns", control("rts-watch", game.id, page - 1)) if page else None,
            button("Full report", control("rts-report", game.id, 0)),
        )

    await reply.panel("Drawing the turn…")
    await reply.revise(film)


async def _spans(app: App, game: Game, first: int) -> list[tuple[int, int]]:
    """The first entry of each animation and the entry after its last, the latest first."""
    first = max(1, first)  # The entry before that only sets the game up.
    entries = await app.storage.entries(game, first)
    ends = [first + n + 1 for n, entry in enumerate(entries) if _ends_a_turn(entry)]
    public = [first + n + 1 for n, entry in enumerate(entries) if entry.events]
    bounds = sorted({first, *ends, *public[-1:]}, reverse=True)
    if len(bounds) < 2:
        raise Refusal("Nothing has happened since your last turn, so there is nothing to watch.")
    spans: list[tuple[int, int]] = []
    room = 0
    for end, start in pairwise(bounds):
        length = _turns_in(game, entries[start - first : end - first])
        if length <= room:
            spans[-1], room = (start, spans[-1][1]), room - length
        else:
            spans.append((start, end))
            room = MOST_TURNS - length
    return spans


def _turns_in(game: Game, entries: Sequence[Entry]) -> int:
    """One entry can play several. Under turns together, everyone's spending is shown as one."""
    marks = (RoundOrdered, TurnTaken) if game.campaign.setup.together else (TurnBegan, Concluded)
    return max(1, sum(isinstance(event, marks) for entry in entries for event in entry.events))


async def _film(app: App, game: Game, first: int, end: int) -> list[bytes]:
    drawings, names = app.referee.drawings, tuple(pictures.names_on(game))
    wanted = first - first % CHECKPOINT_EVERY
    earlier = range(wanted, 0, -CHECKPOINT_EVERY)
    start = next((n for n in earlier if isinstance(drawings.known(_key(game, n)), bytes)), 0)
    checkpoint = drawings.known(_key(game, start)) or rewinding.START
    entries = await app.storage.entries(game, start)
    if start < wanted:
        between = entries[: wanted - start]
        checkpoint = await drawings.answer(
            game.guild_id, _key(game, wanted), rewinding.advance, checkpoint, between
        )
    before, shown = entries[wanted - start : first - start], entries[first - start : end - start]
    key = "turns", game.guild_id, game.id, first, end, names
    return await drawings.answer(game.guild_id, key, _draw, checkpoint, before, shown, names)


def _key(game: Game, entries: int) -> Hashable:
    return "checkpoint", game.guild_id, game.id, entries


def _draw(
    checkpoint: bytes, before: Sequence[Entry], shown: Sequence[Entry], names: Sequence[str]
) -> list[bytes]:
    """The GIF and its alt text, in a form whose size the cache can tell. It shows no orders."""
    opening = rewinding.advance(checkpoint, before)
    first = rewinding.unpack(opening)
    worlds = [first.world]
    steps = rewinding.steps(opening, shown, lambda world: worlds.append(world.copy()))
    for entry, (state, _) in zip(shown, steps, strict=True):
        if _ends_a_turn(entry) or entry is shown[-1]:
            worlds.append(state.world)
    views = [campaign.view(Campaign(first.setup, world), None) for world in worlds]
    return [animate_turns(views, names, FILE_LIMIT), alt_text.of_turns(views, names).encode()]


def _ends_a_turn(entry: Entry) -> bool:
    return any(isinstance(event, TurnBegan | Concluded) for event in entry.events)
