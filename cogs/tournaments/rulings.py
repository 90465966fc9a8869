"""What an organiser does to one entrant or one game. Each asks which, then says what follows."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from cogs.app import App
from cogs.games.words import person
from cogs.runtime.channels import unless_refused
from cogs.tournaments import lookup, words
from cogs.tournaments.entering import library_for
from cogs.tournaments.panel import back, impose
from cogs.ui.card import DANGER, GREY, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild.names import Person
from referee.tournaments import managing
from referee.tournaments.model import Tournament
from rules import names
from rules.errors import Refusal
from rules.tournaments import running
from rules.tournaments.model import Pairing

_DRAW = "draw"
_COMPUTER = "computer"

routes: Routes[App] = Routes()


@routes.on("tournament-add-whom")
async def ask_whom_to_add(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    running.add_latecomer(tournament.competition)  # To refuse now, if there is no room.
    joins = (
        "takes the place of a bye"
        if tournament.competition.is_bracket
        else "plays from the next round"
    )
    card = Card(f"Who is the latecomer? Whoever it is {joins}.", GREY)
    card.user_menu(control("tournament-add", tournament_id), "Latecomer")
    await reply.panel(card.buttons(back(tournament)))


@routes.on("tournament-add")
async def add(app: App, reply: Reply, tournament_id: str) -> None:
    tournament, who = await lookup.to_manage(app, reply, tournament_id), await _picked(reply)
    usual = await library_for(app, tournament, who.user_id).usual_fighter()
    adding = partial(managing.add_latecomer, by=reply.user_id, person=who, usual=usual)
    await impose(app, reply, tournament_id, adding)


@routes.on("tournament-substitute-whom")
async def ask_whom_to_replace(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    numbers = managing.still_in(tournament.competition, or_dropped=True)
    await reply.panel(_whom(tournament, "Whose place is to be taken?", "substitute-by", numbers))


@routes.on("tournament-substitute-by")
async def ask_for_substitute(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    number = tournament.number_with(reply.value)
    card = Card(f"Who takes over from **{words.name(tournament, number)}**?", GREY).text(
        "-# They inherit the results and what was registered. A game that is being played starts "
        "afresh. To bring back someone who has dropped out, pick them again."
    )
    to = partial(control, "tournament-substitute", tournament_id, reply.value)
    card.user_menu(to("person"), "Substitute")
    await reply.panel(card.buttons(button("The computer", to(_COMPUTER)), back(tournament)))


@routes.on("tournament-substitute")
async def substitute(app: App, reply: Reply, tournament_id: str, key: str, by_what: str) -> None:
    await lookup.to_manage(app, reply, tournament_id)
    who = None if by_what == _COMPUTER else await _picked(reply)
    await impose(
        app,
        reply,
        tournament_id,
        partial(managing.substitute, by=reply.user_id, key=key, person=who),
    )


@routes.on("tournament-drop-whom")
async def ask_whom_to_drop(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    competition = tournament.progress.competition
    numbers = managing.still_in(competition) if competition else range(len(tournament.entrants))
    await reply.panel(_whom(tournament, "Who is to leave?", "drop-ask", numbers))


@routes.on("tournament-drop-ask")
async def ask_to_drop(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    name = words.name(tournament, tournament.number_with(reply.value))
    follows = "" if tournament.status == "open" else " Each game they have left is a walkover."
    sure = button("Drop them", control("tournament-drop", tournament_id, reply.value), DANGER)
    await reply.panel(Card(f"Drop **{name}**?{follows}", GREY).buttons(sure, back(tournament)))


@routes.on("tournament-drop")
async def drop(app: App, reply: Reply, tournament_id: str, key: str) -> None:
    await impose(
        app, reply, tournament_id, partial(managing.drop, by=reply.user_id, key=key), "Done."
    )


@routes.on("tournament-award-which")
async def ask_which_to_award(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    pairings = running.open_pairings(tournament.competition).items()
    await reply.panel(_which(tournament, "Which game is to be awarded?", "award-to", pairings))


@routes.on("tournament-award-to")
async def ask_for_winner(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    number, pairing = _pairing_picked(tournament, reply)
    card = Card(
        f"Who wins **{words.versus(tournament, pairing)}**? That ends their game at once.", GREY
    )
    to = partial(control, "tournament-award", tournament_id, number)
    wins = (
        button(f"{tournament.entrants[each].name} wins", to(tournament.key_of(each)), DANGER)
        for each in pairing.entrants
    )
    await reply.panel(card.buttons(*wins, back(tournament)))


@routes.on("tournament-award")
async def award(app: App, reply: Reply, tournament_id: str, number: int, key: str) -> None:
    awarding = partial(managing.award, by=reply.user_id, number=number, winner_key=key)
    await impose(app, reply, tournament_id, awarding)


@routes.on("tournament-correct-whose")
async def ask_whose_result(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    numbers = sorted({entrant for _, each in _decided(tournament) for entrant in each.entrants})
    await reply.panel(
        _whom(tournament, "Pick either player of that game.", "correct-which", numbers)
    )


@routes.on("tournament-correct-which")
async def ask_which_result(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    entrant = tournament.number_with(reply.value)
    theirs = [each for each in _decided(tournament) if entrant in each[1].sides]
    await reply.panel(_which(tournament, "Which result is wrong?", "correct-to", theirs[::-1]))


@routes.on("tournament-correct-to")
async def ask_for_correction(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    number, pairing = _pairing_picked(tournament, reply)
    labels = {tournament.key_of(e): f"{tournament.entrants[e].name} won" for e in pairing.entrants}
    buttons, undone = [], 0
    for key, label in (labels | {_DRAW: "It was a draw"}).items():
        with suppress(Refusal):  # It is that already, or it cannot be.
            after = managing.corrected(tournament, number, None if key == _DRAW else key)
            undone = max(undone, len(running.undone(tournament.competition, after)))
            buttons.append(
                button(label, control("tournament-correct", tournament_id, number, key), DANGER)
            )
    card = Card(
        f"{tournament.round_name(pairing)}: {words.result(tournament, pairing)}.", GREY
    ).text(
        f"⚠️ Changing it undoes {names.count(undone, 'later game')}." if undone else "",
        "-# Ratings follow the games as they were played, and do not change.",
    )
    await reply.panel(card.buttons(*buttons, back(tournament)))


@routes.on("tournament-correct")
async def correct(app: App, reply: Reply, tournament_id: str, number: int, key: str) -> None:
    winner = None if key == _DRAW else key
    correcting = partial(managing.correct, by=reply.user_id, number=number, winner_key=winner)
    await impose(app, reply, tournament_id, correcting)


def _whom(tournament: Tournament, question: str, route: str, numbers: Iterable[int]) -> Card:
    options = [Option(tournament.entrants[n].name, tournament.key_of(n)) for n in numbers]
    card = Card(question, GREY).menu(
        control(f"tournament-{route}", tournament.id), "Entrant", options
    )
    return card.buttons(back(tournament))


def _which(
    tournament: Tournament, question: str, route: str, pairings: Iterable[tuple[int, Pairing]]
) -> Card:
    options = [
        Option(
            " v ".join(tournament.entrants[each].name for each in pairing.entrants),
            str(number),
            tournament.round_name(pairing),
        )
        for number, pairing in pairings
    ]
    card = Card(question, GREY).menu(control(f"tournament-{route}", tournament.id), "Game", options)
    return card.buttons(back(tournament))


def _decided(tournament: Tournament) -> list[tuple[int, Pairing]]:
    pairings = enumerate(tournament.competition.pairings)
    return [(number, each) for number, each in pairings if each.decision and None not in each.sides]


def _pairing_picked(tournament: Tournament, reply: Reply) -> tuple[int, Pairing]:
    pairings = dict(enumerate(tournament.competition.pairings))
    number = int(reply.value) if reply.value.isdecimal() else -1
    if number not in pairings or None in pairings[number].sides:
        raise Refusal("That game is no longer part of the tournament. Look again.")
    return number, pairings[number]


async def _picked(reply: Reply) -> Person:
    guild, member = reply.interaction.guild, None
    if guild and reply.value.isdecimal():
        member = await unless_refused(guild.fetch_member(int(reply.value)))
    if member is None or member.bot:
        raise Refusal("Pick a person who is a member of this server.")
    return person(member)
