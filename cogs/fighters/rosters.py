"""Picking a character from an army list."""

from cogs.app import App
from cogs.fighters.display import fighter_card
from cogs.fighters.library import library_of
from cogs.fighters.sheet import sheet
from cogs.ui.card import GOLD, OPTION_LIMIT, SUCCESS, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from formats.rosters.model import Character, Roster
from referee.guild import roster_uploads
from referee.guild.roster_uploads import Upload
from rules.errors import Refusal
from rules.fighters.summary import stat_line
from rules.names import count, shorten

_MOST_SKIPPED = 8
_LONGEST_LINE = 600
_TERMS = "-# Its duels are unrated, and your opponent has to approve it."

routes: Routes[App] = Routes()


async def open_roster(app: App, reply: Reply, roster: Roster) -> None:
    upload = await roster_uploads.keep(app.storage, reply.guild_id, reply.user_id, roster)
    await reply.private(_panel(upload, 0, 0 if len(roster.characters) == 1 else None))


@routes.on("roster-page")
async def turn_page(app: App, reply: Reply, token: str, page: int) -> None:
    await reply.panel(_panel(await _upload(app, reply, token), page, None))


@routes.on("roster-pick")
async def pick(app: App, reply: Reply, token: str) -> None:
    index = int(reply.value) if reply.value.isdecimal() else -1
    await reply.panel(_panel(await _upload(app, reply, token), index // OPTION_LIMIT, index))


@routes.on("roster-save")
async def save(app: App, reply: Reply, token: str, index: int) -> None:
    character = _character((await _upload(app, reply, token)).roster, index)
    library = await library_of(app, reply)
    saved = await library.save_imported(character.fighter)
    await reply.private(await fighter_card(app, library, saved, "Imported."))


async def _upload(app: App, reply: Reply, token: str) -> Upload:
    return await roster_uploads.fetch(app.storage, reply.guild_id, reply.user_id, token)


def _character(roster: Roster, index: int) -> Character:
    if not 0 <= index < len(roster.characters):
        raise Refusal("That character is not in the roster. Pick one from the menu.")
    return roster.characters[index]


def _add_report(card: Card, report: dict[str, str], skipped: list[str]) -> None:
    """What fits, and all of it in a file if that is not all."""
    lines = [f"**{heading}:** {plain(line)}" for heading, line in report.items()]
    lines += map(plain, skipped)
    shown = [shorten(line, _LONGEST_LINE) for line in lines[: len(report) + _MOST_SKIPPED]]
    while shown and len("\n".join(shown)) > card.room - _LONGEST_LINE:
        shown.pop()
    card.text(*shown)
    if shown != lines:
        whole = [*(f"{heading}: {line}" for heading, line in report.items()), *skipped]
        card.text("-# The whole report is in this file.")
        card.download("report.txt", "\n".join(whole).encode())


def _panel(upload: Upload, page: int, picked: int | None) -> Card:
    token, roster = upload.token, upload.roster
    total = len(roster.characters)
    card = Card(f"### {plain(roster.name)}", GOLD)
    card.text(f"-# {plain(roster.system)} · {count(total, 'character')} to import")
    report: dict[str, str] = {}
    if picked is not None:
        character = _character(roster, picked)
        card.text(f"**{plain(character.name)}**", sheet(character.fighter), _TERMS)
        report = character.report()
    _add_report(card, report, [f"⛔ {each.name}: {each.reason}" for each in roster.skipped])

    start = max(0, page) * OPTION_LIMIT
    end = min(total, start + OPTION_LIMIT)
    options = [
        Option(
            f"{index + 1}. {each.name} · {count(each.fighter.points, 'pt')}",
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
