"""An entrant's own panel: joining, choosing a fighter or faction, their game, and leaving."""

from contextlib import suppress
from functools import partial

from cogs.app import App
from cogs.fighters.sheet import sheet
from cogs.games.words import link_at, person
from cogs.tournaments import words
from cogs.ui.card import DANGER, GOLD, GREY, Card, Option, button, link, way_back
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import listed, plain
from referee.guild.fighter_library import FighterLibrary
from referee.tournaments import disciplines, keeping, managing, signing_up
from referee.tournaments.model import Tournament
from rules.errors import BadInput
from rules.fighters.summary import title

routes: Routes[App] = Routes()


def library_for(app: App, tournament: Tournament, user_id: int) -> FighterLibrary:
    """As the tournament's rules make them."""
    catalogue = signing_up.rules_of(tournament).catalogue
    return FighterLibrary(app.storage, catalogue, tournament.guild_id, user_id)


@routes.on("tournament-join")
async def join(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    if tournament.number_of(reply.user_id) is None:
        usual = await library_for(app, tournament, reply.user_id).usual_fighter()
        who, salt = person(reply.interaction.user), str(reply.interaction.id)
        joining = partial(signing_up.join, person=who, usual=usual, salt=salt)
        tournament = await app.director.change(reply.guild_id, tournament_id, joining)
    await reply.panel(await _panel(app, tournament, reply.user_id))


@routes.on("tournament-entry")
async def show_entry(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    await reply.panel(await _panel(app, tournament, reply.user_id))


@routes.on("tournament-fighter")
async def choose_fighter(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    library = library_for(app, tournament, reply.user_id)
    fighter = library.fighter(await library.with_id(reply.value))
    choose = partial(signing_up.register_fighter, user_id=reply.user_id, fighter=fighter)
    tournament = await app.director.change(reply.guild_id, tournament_id, choose)
    await reply.panel(await _panel(app, tournament, reply.user_id))


@routes.on("tournament-faction")
async def choose_faction(app: App, reply: Reply, tournament_id: str) -> None:
    choose = partial(signing_up.register_faction, user_id=reply.user_id, faction=reply.value)
    tournament = await app.director.change(reply.guild_id, tournament_id, choose)
    await reply.panel(await _panel(app, tournament, reply.user_id))


@routes.on("tournament-leave")
async def leave(app: App, reply: Reply, tournament_id: str) -> None:
    """Before the start it can be undone by joining again, so only afterwards does it ask."""
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    if tournament.status != "running":
        await leave_for_good(app, reply, tournament_id)
        return
    question = f"Drop out of {words.title(tournament)}? Each game you have left is a walkover."
    sure = button("Drop out", control("tournament-leave-sure", tournament_id), DANGER)
    await reply.panel(Card(question, GREY).buttons(sure, way_back("Play on")))


@routes.on("tournament-leave-sure")
async def leave_for_good(app: App, reply: Reply, tournament_id: str) -> None:
    withdraw = partial(managing.withdraw, user_id=reply.user_id)
    tournament = await app.director.change(reply.guild_id, tournament_id, withdraw)
    await reply.panel(f"You have left {words.title(tournament)}.")


async def _panel(app: App, tournament: Tournament, user_id: int) -> Card:
    number, terms = tournament.own_number(user_id), tournament.terms
    registration = tournament.entrants[number].registration
    fighter, fielded = registration.fighter, plain(registration.fielded)
    card = Card(f"You are in {words.title(tournament)}, with **{fielded}**.", GOLD)
    if tournament.status != "open":
        return await _add_prospects(app, card, tournament, number)
    card.text(sheet(fighter, in_arena=terms.mode != "honour") if fighter else "")
    if fighter and not fighter.imported:
        card.text(f"-# Shown under this tournament's {words.rules(tournament)}.")
    if fighter and registration.awaits_approval:
        concerns = listed(disciplines.to_approve(terms, fighter))
        card.text(f"⏳ **It needs the organiser's approval** ({concerns}). They have been asked.")
    must_start = user_id == tournament.organiser_id and terms.starts_at is None
    step = "Press **Start** when all have joined." if must_start else "That is all you need to do."
    card.text(f"{step} You can change your entry, unseen, until the start.")
    if fighter:
        options = await _fighter_options(app, tournament, user_id)
        card.menu(control("tournament-fighter", tournament.id), "Choose another fighter", options)
    else:
        options = [
            Option(each.name, each.name) for each in signing_up.rules_of(tournament).codex.factions
        ]
        card.menu(control("tournament-faction", tournament.id), "Choose another faction", options)
    return card.buttons(button("Leave", control("tournament-leave", tournament.id)))


async def _add_prospects(app: App, card: Card, tournament: Tournament, number: int) -> Card:
    if tournament.status != "running":
        return card.text("It is over.")
    if number not in managing.still_in(tournament.competition):
        return card.text("You are out of it now.")
    leaving = button("Drop out", control("tournament-leave", tournament.id))
    for at, sitting in tournament.progress.sittings.items():
        if number in sitting.pairing.sides:
            opponent = words.with_fielded(tournament, sitting.pairing.opponent_of(number) or 0)
            card.text(f"**{tournament.round_name(sitting.pairing)}:** against {opponent}.")
            if place := (await keeping.live_games(app.storage, tournament)).get(at):
                way = link("Go to my game", link_at(tournament.guild_id, *place[1:]))
                return card.buttons(way, leaving)
            return card.text("I ping you as soon as it is your move.").buttons(leaving)
    return card.text("I will ping you when your next game is paired.").buttons(leaving)


async def _fighter_options(app: App, tournament: Tournament, user_id: int) -> list[Option]:
    library, options = library_for(app, tournament, user_id), []
    for saved in await library.available():
        with suppress(BadInput):  # These rules do not allow it.
            fighter = library.fighter(saved)
            if not disciplines.bar(tournament.terms, fighter):
                note = (
                    " · needs approval" if disciplines.to_approve(tournament.terms, fighter) else ""
                )
                options.append(Option(saved.name, saved.id, title(fighter) + note))
    return options
