"""A tournament's one public card, at any stage."""

from typing import NamedTuple

from cogs.app import App
from cogs.games.words import link_at
from cogs.tournaments import pictures, words
from cogs.tournaments.pictures import DrawnPage
from cogs.ui.card import GOLD, GREEN, GREY, PRIMARY, SUCCESS, Button, Card, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain, when
from referee.kinds import DUEL
from referee.seating import Place
from referee.tournaments import disciplines, flow, keeping
from referee.tournaments.keeping import ChampionCall
from referee.tournaments.model import Tournament
from rules.names import count
from rules.tournaments.model import MOST_ENTRANTS
from rules.tournaments.overview import CompetitionView

GAMES_SHOWN = 6
NAMES_SHOWN = 16
_SEERS_SHOWN = 8
_LATEST_SHOWN = 3


class PreparedTournament(NamedTuple):
    places: dict[int, Place] = {}
    """Of the games that are being played, by pairing."""
    calls: list[ChampionCall] = []
    picture: DrawnPage | None = None


async def card_for(app: App, tournament: Tournament) -> Card:
    return tournament_card(tournament, await prepare(app, tournament))


async def prepare(app: App, tournament: Tournament) -> PreparedTournament:
    if tournament.progress.competition is None:
        return PreparedTournament()
    drawn = await pictures.draw(app, tournament)
    return PreparedTournament(
        await keeping.live_games(app.storage, tournament),
        await keeping.calls(app.storage, tournament),
        drawn,
    )


def tournament_card(tournament: Tournament, prepared: PreparedTournament) -> Card:
    accent = {"finished": GREEN, "cancelled": GREY}.get(tournament.status, GOLD)
    card = Card(f"## 🏆 {plain(tournament.name)}", accent)
    if tournament.status == "open":
        return _add_sign_up(card, tournament)
    card.text(f"-# {words.FORMATS[tournament.terms.format][0]} · {words.terms_line(tournament)}")
    if (drawn := prepared.picture) is None:
        return card.text("**Cancelled** before it started.")
    if tournament.status != "running":
        card.text(*_ending(tournament, drawn.view, prepared.calls))
    card.text(*_latest(tournament))
    card.lasting_picture(drawn.png, drawn.alt)
    if tournament.status == "running":
        _add_games(card.rule(), tournament, prepared.places)
    return _add_controls(card, tournament, drawn)


def game_lines(tournament: Tournament, places: dict[int, Place]) -> list[str]:
    """Those that have a card to go to come first."""
    lines: list[tuple[bool, str]] = []
    for number, sitting in sorted(tournament.progress.sittings.items()):
        pairing, place = sitting.pairing, places.get(number)
        about = [tournament.round_name(pairing), *(["fought again"] if pairing.refights else [])]
        if sitting.ends_at is None:
            about.append("starts on resuming" if tournament.is_paused else "starts in a moment")
        elif not tournament.is_paused:
            about.append(f"must end {when(tournament.real_time(sitting.ends_at))}")
        line = f"⚔️ {words.versus(tournament, pairing)}"
        url = link_at(tournament.guild_id, *place[1:]) if place and place.message_id else ""
        line += f" · [Open]({url})" if url else ""
        lines.append((not url, f"{line}\n-# {' · '.join(about)}"))
    return [line for _, line in sorted(lines, key=lambda each: each[0])]


def _add_sign_up(card: Card, tournament: Tournament) -> Card:
    terms, entrants = tournament.terms, tournament.entrants
    card.text(
        "**{}:** {}.".format(*words.FORMATS[terms.format]), f"-# {words.terms_line(tournament)}"
    )
    people = [plain(each.name) for each in entrants if each.user_id]
    shown, computers = people[:NAMES_SHOWN], len(entrants) - len(people)
    shown += [f"{len(people) - NAMES_SHOWN} more"] if len(people) > NAMES_SHOWN else []
    shown += [count(computers, "computer")] if computers else []
    card.text(f"**Entered ({len(entrants)}):** {listed(shown) or 'nobody yet'}")
    if terms.starts_at:
        start = f"It starts <t:{int(terms.starts_at)}:F>, {when(terms.starts_at)}."
    else:
        start = "It starts when the organiser presses **Start**."
    fields = disciplines.of(terms).fields
    card.text(start, f"-# **Join** enters you with a {fields}, which you can change in secret.")
    if terms.weight and terms.kind == DUEL.name:
        card.text(
            f"-# A class is like a boxer's weight: only {terms.weight.title()} fighters may enter, "
            "so that duels are fair. I lend you one if you have none."
        )
    has_room = len(entrants) < MOST_ENTRANTS
    card.buttons(
        button("Join", control("tournament-join", tournament.id), SUCCESS),
        button("Start", control("tournament-start", tournament.id), PRIMARY),
        button("Add a computer", control("tournament-computer", tournament.id))
        if has_room
        else None,
    )
    return card.buttons(
        _text_view(tournament, "All entrants") if len(people) > NAMES_SHOWN else None,
        *_last_buttons(tournament),
    )


def _latest(tournament: Tournament) -> list[str]:
    pairings = tournament.competition.pairings
    latest = (pairings[number] for number in tournament.progress.latest[-_LATEST_SHOWN:])
    lines = [f"{tournament.round_name(p)}: {words.result(tournament, p)}" for p in latest]
    return ["**Latest results**", *lines] if lines else []


def _ending(tournament: Tournament, view: CompetitionView, calls: list[ChampionCall]) -> list[str]:
    if tournament.status == "cancelled":
        return ["**Cancelled** by an organiser. It has no champion."]
    if view.champion is None:
        return ["**It has ended with no champion:** nobody was left to play."]
    podium = sorted((each.place, n) for n, each in enumerate(tournament.entrants) if each.place)
    lines = [f"### {words.name(tournament, view.champion)} is the champion"]
    lines += [f"{words.MEDALS[place]} {words.with_fielded(tournament, n)}" for place, n in podium]
    if calls:
        seers = [plain(call.caller.name) for call in calls if call.entrant == view.champion]
        more = [f"{len(seers) - _SEERS_SHOWN} more"] if len(seers) > _SEERS_SHOWN else []
        lines.append(f"-# 🔮 Predicted it: {listed(seers[:_SEERS_SHOWN] + more) or 'nobody'}")
    return lines


def _add_games(card: Card, tournament: Tournament, places: dict[int, Place]) -> None:
    if tournament.is_paused:
        card.text(f"⏸️ **Paused.** At the latest it goes on {when(flow.resumes_at(tournament))}.")
    lines = game_lines(tournament, places)
    rest = len(lines) - GAMES_SHOWN
    card.text(*lines[:GAMES_SHOWN], f"-# {rest} more under **Live games**." if rest > 0 else "")


def _add_controls(card: Card, tournament: Tournament, drawn: DrawnPage) -> Card:
    is_running = tournament.status == "running"
    has_more = len(tournament.progress.sittings) > GAMES_SHOWN
    text_view = _text_view(tournament, "Text view")
    card.buttons(
        button("My game", control("tournament-entry", tournament.id), PRIMARY)
        if is_running
        else None,
        button("Live games", control("tournament-games", tournament.id, 0)) if has_more else None,
        button("All pages", control("tournament-page", tournament.id, 0))
        if drawn.pages > 1
        else None,
        text_view if is_running else None,
        button("Predict the winner", control("tournament-calls", tournament.id))
        if is_running
        else None,
    )
    export = button("Export", control("tournament-export", tournament.id))
    return card.buttons(None if is_running else text_view, export, *_last_buttons(tournament))


def _text_view(tournament: Tournament, label: str) -> Button:
    return button(label, control("tournament-text", tournament.id, 0))


def _last_buttons(tournament: Tournament) -> list[Button]:
    buttons = [button("How it works", control("tournament-rules", tournament.id))]
    if tournament.status != "cancelled":
        buttons.append(button("Manage", control("tournament-manage", tournament.id)))
    return buttons
