"""A season's table, and its awards."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from cogs.app import App
from cogs.careers import boards, trophies
from cogs.ui.card import DANGER, GOLD, GREY, RED, Button, Card, button, way_back
from cogs.ui.routes import control
from cogs.ui.text import listed, plain, when
from referee.seasons import awards, ladders
from referee.seasons.awards import Prize, SeasonAward
from referee.seasons.season import Season
from render.awards import Plaque, draw_awards
from render.lettering import legible

_ON_THE_TABLE, _SHARERS_NAMED, _TOURNAMENTS_SHOWN = 10, 2, 4
_WHAT_COUNTS = (
    "-# **What counts.** The table ranks rated games: those between people, in a tournament or "
    "not, and in a duel with fighters of one class. Games against a computer do not move it. "
    "Winning a tournament is an award, whoever it was against."
)
_ICONS: dict[Prize, str] = {
    "champion": "trophy",
    "tournament": "trophy",
    "streak": "streak",
    "upset": "fast",
    "slayer": "slain",
    "veteran": "medal",
}

Shared = Sequence[SeasonAward]
"""One award, for each who holds it."""


def heading(season: Season) -> list[str]:
    began = f"<t:{int(season.started_at)}:D>"
    if season.ended_at is not None:
        dates = f"{began} to <t:{int(season.ended_at)}:D>"
    else:
        dates = f"began {began}" + (f" · ends {when(season.ends_at)}" if season.ends_at else "")
    return [f"## {plain(season.name)}", f"-# Season {season.number} · {dates}"]


async def table_card(app: App, season: Season, *more: Button) -> Card:
    rungs = await ladders.rungs(app.storage, season)
    cups = await awards.tournaments_won(app.storage, season)
    card = Card(accent=GOLD if season.is_running else GREY).text(*heading(season))
    if cups:
        earlier = len(cups) - _TOURNAMENTS_SHOWN
        card.text(
            "### Tournaments won",
            *(award_line([cup], 1) for cup in cups[-_TOURNAMENTS_SHOWN:]),
            f"-# And {earlier} earlier, which the awards will list." if earlier > 0 else "",
        )
    longer = boards.add_tops(card, rungs, _ON_THE_TABLE, control("season-ladder", season.number))
    if not season.is_running:
        card.text("-# The final table." if rungs else "It had no rated games.")
    elif rungs:
        card.text(_WHAT_COUNTS)
    else:
        card.text(
            "**Everyone starts level, at 1000.** There is nothing to join: challenge someone with "
            "`/duel challenge`.",
            _WHAT_COUNTS,
        )
    has_awards = (rungs or cups) and not season.is_running
    return card.buttons(
        *longer,
        button("Awards", control("season-awards", season.number)) if has_awards else None,
        button("My profile", "my-profile"),
        *more,
    )


def end_question(season: Season, so_far: Sequence[SeasonAward]) -> Card:
    won, left_out = _headline_awards(so_far)
    card = Card(f"End **{plain(season.name)}**?", RED).text(
        "-# It cannot be reopened. Games and tournaments that are still going will not count in "
        "it. Its table stays readable, and the all-time ladder carries on."
    )
    card.text(
        "**These awards will be given:**"
        if won
        else "**There will be no awards:** nobody has won a tournament, or a rated game against "
        "another person.",
        *(award_line(shared, _SHARERS_NAMED) for shared in won),
        f"-# And {left_out} more, for earlier tournaments." if left_out else "",
    )
    confirm = button("End the season", control("season-end", season.number), DANGER)
    return card.buttons(confirm, way_back("Play on"))


async def awards_card(app: App, season: Season) -> Card:
    won, left_out = _headline_awards(await awards.given_in(app.storage, season))
    card = Card(f"## 🏁 {plain(season.name)} is over", GOLD)
    if won:
        plaques = [_plaque(shared) for shared in won]
        picture = await app.pictures.run(
            season.guild_id, draw_awards, season.name, _dates(season), plaques
        )
        winners = "; ".join(f"{each.title}: {listed(each.holders)}" for each in plaques)
        card.picture("awards.png", picture, f"Awards. {winners}.")
    lines = [award_line(shared, _SHARERS_NAMED) for shared in won]
    is_cut = left_out > 0 or any(len(shared) > _SHARERS_NAMED for shared in won)
    is_cut |= not card.has_room_for("\n".join(lines))
    card.text(*lines or ["Nobody won a tournament or a rated game, so there are no awards."])
    return card.buttons(
        button("All the winners", control("season-winners", season.number, 0)) if is_cut else None,
        button("Final table", control("season", season.number)),
        button("My profile", "my-profile"),
    )


def _headline_awards(won: Sequence[SeasonAward]) -> tuple[list[Shared], int]:
    """All but the earlier tournaments, and how many of those there are."""
    earlier = [each for each in won if each.tournament][:-_TOURNAMENTS_SHOWN]
    kept = (each for each in won if each not in earlier)
    groups = groupby(kept, lambda each: (each.prize, each.ladder))
    return [list(shared) for _, shared in groups], len(earlier)


def award_line(shared: Shared, most: int) -> str:
    first, more = shared[0], len(shared) - most
    named = [
        f"**{plain(each.name)}**" + (f" with {plain(each.fielded)}" if each.fielded else "")
        for each in shared[:most]
    ]
    holders = listed([*named, f"{more} more"] if more > 0 else named)
    title = f"{trophies.MARKS[first.prize]} {plain(trophies.title(first))}"
    return f"{title}: {holders} · {trophies.feat(first)}"


def _plaque(shared: Shared) -> Plaque:
    first = shared[0]
    fighter = legible(first.fielded) if len(shared) == 1 else ""
    return Plaque(
        _ICONS[first.prize],
        legible(trophies.title(first)),
        [each.name for each in shared],
        " · ".join(filter(None, [trophies.feat(first), fighter if first.prize != "upset" else ""])),
        is_major=first.prize in ("champion", "tournament"),
    )


def _dates(season: Season) -> str:
    """A picture cannot show a reader's own time, so they are in UTC."""
    began, ended = (
        datetime.fromtimestamp(moment, UTC) for moment in (season.started_at, season.ended_at or 0)
    )
    first = f"{began.day} {began:%b}" + (f" {began.year}" if began.year != ended.year else "")
    return f"Season {season.number} · {first} to {ended.day} {ended:%b %Y}"
