"""An army list's characters, and a preview of the one that is picked."""

from typing import NamedTuple

from msgspec.structs import replace

from cogs.fighters.prospects import ODDS, trial_lines
from cogs.fighters.sheet import class_note, sheet
from cogs.ui.card import GOLD, OPTION_LIMIT, SUCCESS, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import plain
from formats.rosters.model import Character, Roster
from referee.guild.roster_uploads import Upload
from rules.fighters.summary import stat_line
from rules.names import count, shorten
from tactics.duel.placement import Placement

_MOST_SKIPPED = 8
_LONGEST_LINE = 600
_TERMS = "-# Its duels are unrated, and each opponent has to approve it, until the server does."


class Pick(NamedTuple):
    number: int
    """Its place in the roster, from 0."""
    placement: Placement


def roster_card(upload: Upload, page: int, pick: Pick | None) -> Card:
    token, roster = upload.token, upload.roster
    total = len(roster.characters)
    card = Card(f"### {plain(roster.name)}", GOLD)
    found = "" if roster.typed_as else f" · {count(total, 'character')} to import"
    card.text(
        f"-# {plain(roster.system or 'Army list')}{found}",
        f"-# By its profiles, it is read as {roster.read_as}." if roster.read_as else "",
    )
    character = roster.characters[pick.number] if pick else None
    if pick and character:
        fighter = replace(character.fighter, weight=pick.placement.weight)
        card.text(f"**{plain(character.name)}**", sheet(fighter))
        card.text(*trial_lines(pick.placement), class_note(fighter), _TERMS).rule()
    elif total:
        card.text("Pick a character to see how it would fight. Nothing is kept until you save it.")
    elif not roster.skipped:
        card.text("Only characters can duel, and this list has none. Add one and export it again.")
    _add_report(card, roster, character)

    start = max(0, page) * OPTION_LIMIT
    end = min(total, start + OPTION_LIMIT)
    options = [
        _option(each, number, chosen=pick is not None and number == pick.number)
        for number, each in enumerate(roster.characters[start:end], start)
    ]
    if not roster.typed_as:
        prompt = f"Character ({start + 1}–{end} of {total})"
        card.menu(control("roster-pick", token), prompt, options)
    return card.buttons(
        button("Save", control("roster-save", token, pick.number), SUCCESS) if pick else None,
        button("Rename or correct", control("roster-correct", token, pick.number))
        if pick
        else None,
        button("Change what I typed", control("datasheet-ask", roster.typed_as))
        if roster.typed_as
        else None,
        button(ODDS, control("roster-odds", token, pick.number)) if pick else None,
        button("Previous", control("roster-page", token, page - 1)) if start else None,
        button("Next", control("roster-page", token, page + 1)) if end < total else None,
    )


def _option(character: Character, number: int, chosen: bool) -> Option:
    fighter = character.fighter
    tail = character.unit or (count(fighter.points, "pt") if fighter.points else "")
    label = " · ".join(filter(None, [f"{number + 1}. {character.name}", tail]))
    arms = ", ".join(weapon.name for weapon in fighter.weapons)
    return Option(label, str(number), " · ".join(filter(None, [stat_line(fighter), arms])), chosen)


def _add_report(card: Card, roster: Roster, character: Character | None) -> None:
    """What fits, and all of it in a file if that is not all."""
    report = _report(character) if character else []
    skipped = [f"⛔ {each.name}: {each.reason}" for each in roster.skipped]
    lines = report + [plain(line) for line in skipped]
    shown = [shorten(line, _LONGEST_LINE) for line in lines[: len(report) + _MOST_SKIPPED]]
    while shown and len("\n".join(shown)) > card.room - _LONGEST_LINE:
        shown.pop()
    card.text(*shown)
    if shown != lines:
        whole = character.report() if character else {}
        text = "\n".join([*(f"{heading}: {line}" for heading, line in whole.items()), *skipped])
        card.text("-# The whole report is in this file.").download("report.txt", text.encode())


def _report(character: Character) -> list[str]:
    conversions, omissions = character.conversions(), character.omissions()
    # A value is kept on one line with its name, however narrow the screen.
    profile = " · ".join(each.replace(" ", "\xa0") for each in conversions.get("Profile", []))
    sections = {
        "As printed → in a duel": [
            *filter(None, [character.reason, profile]),
            *(
                f"**{plain(each.name)}:** {plain(each.read)} → {each.became}"
                for each in character.weapons
            ),
            *map(plain, conversions.get("Wargear", [])),
        ],
        "No effect in a duel": [
            f"**{heading}:** {plain('; '.join(entries))}" for heading, entries in omissions.items()
        ],
        "Notes": [*map(plain, character.notes)],
    }
    lines = []
    for heading, rows in sections.items():
        lines += [f"**{heading}**", *(f"-# {row}" for row in rows)] if rows else []
    return lines
