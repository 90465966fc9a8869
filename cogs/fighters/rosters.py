"""Picking a character from an army list. The list is stored, so a restart loses nothing."""

import secrets

from msgspec import Struct

from cogs.app import App
from cogs.duel import describe
from cogs.fighters.display import fighter_card
from cogs.ui.card import GOLD, OPTION_LIMIT, SUCCESS, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from cogs.ui.text import plain
from formats.rosters.model import Character, Roster
from rules.errors import Refusal
from rules.fighters.summary import stat_line
from rules.names import count, shorten
from store.documents import Document

_MOST_SKIPPED = 8
_TERMS = "-# Its duels are unrated, and your opponent has to approve it."


class Upload(Struct, frozen=True):
    token: str
    """Stops an older panel from picking out of a newer list."""
    roster: Roster


_UPLOAD = Document("roster", Upload)


async def open_roster(app: App, reply: Reply, roster: Roster) -> None:
    upload = Upload(secrets.token_hex(4), roster)
    if roster.characters:
        await _UPLOAD.put(app.database, upload, reply.guild_id, reply.user_id)
    await reply.private(_panel(upload, 0, 0 if len(roster.characters) == 1 else None))


@route("roster-page")
async def turn_page(app: App, reply: Reply, token: str, page: int) -> None:
    await reply.panel(_panel(await _upload(app, reply, token), page, None))


@route("roster-pick")
async def pick(app: App, reply: Reply, token: str) -> None:
    index = int(reply.value) if reply.value.isdecimal() else -1
    await reply.panel(_panel(await _upload(app, reply, token), index // OPTION_LIMIT, index))


@route("roster-save")
async def save(app: App, reply: Reply, token: str, index: int) -> None:
    character = _character((await _upload(app, reply, token)).roster, index)
    barracks = await app.barracks(reply)
    saved = await barracks.enlist(character.fighter)
    await reply.private(await fighter_card(app, barracks, saved, "Imported."))


async def _upload(app: App, reply: Reply, token: str) -> Upload:
    upload = await _UPLOAD.get(app.database, reply.guild_id, reply.user_id)
    if upload is None or upload.token != token:
        raise Refusal("You have uploaded another roster since. Use /fighter import again.")
    return upload


def _character(roster: Roster, index: int) -> Character:
    if not 0 <= index < len(roster.characters):
        raise Refusal("That character is not in the roster. Pick one from the menu.")
    return roster.characters[index]


def _panel(upload: Upload, page: int, picked: int | None) -> Card:
    token, roster = upload.token, upload.roster
    total = len(roster.characters)
    card = Card(f"### {plain(roster.name)}", GOLD)
    card.text(f"-# {plain(roster.system)} · {count(total, 'character')} to import")
    if picked is not None:
        character = _character(roster, picked)
        card.text(f"**{plain(character.name)}**", describe.sheet(character.fighter), _TERMS)
        report = character.report().items()
        card.text(*(f"**{heading}:** {shorten(plain(line), 600)}" for heading, line in report))
    skipped = [f"⛔ {plain(each.name)}: {plain(each.reason)}" for each in roster.skipped]
    more = len(skipped) - _MOST_SKIPPED
    card.text(*skipped[:_MOST_SKIPPED], f"…and {more} more that cannot be imported." * (more > 0))

    start = max(0, page) * OPTION_LIMIT
    end = min(total, start + OPTION_LIMIT)
    options = [
        Option(
            f"{index + 1}. {each.name} · {each.fighter.points} pts",
            str(index),
            stat_line(each.fighter),
            index == picked,
        )
        for index, each in enumerate(roster.characters[start:end], start)
    ]
    card.menu(control("roster-pick", token), f"Character ({start + 1}–{end} of {total})", options)
    return card.buttons(
        None if picked is None else button("Save", control("roster-save", token, picked), SUCCESS),
        button("Previous", control("roster-page", token, page - 1)) if start else None,
        button("Next", control("roster-page", token, page + 1)) if end < total else None,
    )
