"""The organiser's panel, and what it does in one press."""

from functools import partial

from cogs.app import App
from cogs.fighters.sheet import sheet
from cogs.games import access
from cogs.tournaments import delivery, lookup, words
from cogs.tournaments.card import card_for
from cogs.ui.calls import in_time
from cogs.ui.card import DANGER, GOLD, GREY, PRIMARY, SUCCESS, Button, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import listed, plain
from referee.timing.clocks import DAY, HOUR, MINUTE
from referee.tournaments import disciplines, keeping, managing, signing_up
from referee.tournaments.keeping import Change
from referee.tournaments.model import Tournament
from rules import names

DONE = "Done, and announced."
_EXTENSIONS = 10 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY

routes: Routes[App] = Routes()


def manage_panel(tournament: Tournament, channel_id: int, note: str = "") -> Card:
    def control_for(label: str, route: str) -> Button:
        return button(label, control(f"tournament-{route}", tournament.id))

    card = Card(f"### Manage {plain(tournament.name)}", GOLD).text(note and f"✅ {note}")
    card.text(_state(tournament), words.deadline(tournament))
    if tournament.status == "open":
        waiting = len(signing_up.awaiting_approval(tournament))
        review = control_for(f"Review {names.count(waiting, 'fighter')}", "review")
        card.buttons(
            review._replace(style=PRIMARY) if waiting else None,
            control_for("Remove an entrant", "drop-whom") if tournament.entrants else None,
        )
    elif tournament.status == "running":
        pausing = ("Resume", "resume") if tournament.is_paused else ("Pause", "pause")
        card.buttons(
            control_for(*pausing),
            control_for("Add a latecomer", "add-whom"),
            control_for("Substitute", "substitute-whom"),
            control_for("Drop", "drop-whom"),
        )
        options = [Option(f"By {words.duration(each)}", str(each)) for each in _EXTENSIONS]
        card.menu(control("tournament-extend", tournament.id), "Extend the round", options)
    is_going = tournament.status in ("open", "running")
    has_results = tournament.status != "cancelled" and bool(tournament.progress.latest)
    is_elsewhere = channel_id != tournament.channel_id
    return card.buttons(
        control_for("Award a game", "award-which") if tournament.progress.sittings else None,
        control_for("Correct a result", "correct-whose") if has_results else None,
        control_for("Move the card here", "move") if is_going and is_elsewhere else None,
        control_for("Cancel the tournament", "cancel") if is_going else None,
    )


def back(tournament: Tournament) -> Button:
    return button("Back", control("tournament-manage", tournament.id))


async def impose(
    app: App, reply: Reply, tournament_id: str, make: Change, note: str = DONE
) -> None:
    await lookup.to_manage(app, reply, tournament_id)
    tournament = await app.director.change(reply.guild_id, tournament_id, make)
    await reply.panel(manage_panel(tournament, reply.channel_id, note))


@routes.on("tournament-manage")
async def show_panel(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    await reply.panel(manage_panel(tournament, reply.channel_id))


@routes.on("tournament-start")
async def start(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    await _refresh_copy(app, reply, await app.director.start(tournament, str(reply.interaction.id)))


@routes.on("tournament-computer")
async def add_computer(app: App, reply: Reply, tournament_id: str) -> None:
    await lookup.to_manage(app, reply, tournament_id)
    add = partial(signing_up.add_computers, how_many=1, salt=str(reply.interaction.id))
    await _refresh_copy(app, reply, await app.director.change(reply.guild_id, tournament_id, add))


@routes.on("tournament-review")
async def show_for_approval(app: App, reply: Reply, tournament_id: str) -> None:
    await reply.panel(
        _approval(await lookup.to_manage(app, reply, tournament_id), reply.channel_id)
    )


@routes.on("tournament-approve")
async def approve(app: App, reply: Reply, tournament_id: str, key: str, approves: int) -> None:
    await lookup.to_manage(app, reply, tournament_id)
    review = partial(
        signing_up.review, organiser_id=reply.user_id, key=key, approves=bool(approves)
    )
    tournament = await app.director.change(reply.guild_id, tournament_id, review)
    await reply.panel(_approval(tournament, reply.channel_id))


@routes.on("tournament-pause")
async def pause(app: App, reply: Reply, tournament_id: str) -> None:
    await impose(app, reply, tournament_id, partial(managing.pause, by=reply.user_id))


@routes.on("tournament-resume")
async def resume(app: App, reply: Reply, tournament_id: str) -> None:
    await impose(app, reply, tournament_id, partial(managing.resume, by=reply.user_id))


@routes.on("tournament-extend")
async def extend(app: App, reply: Reply, tournament_id: str) -> None:
    seconds = names.find(reply.value, _EXTENSIONS, str, "extension")
    extending = partial(managing.extend, by=reply.user_id, seconds=seconds)
    note = f"Extended by {words.duration(seconds)}, and announced."
    await impose(app, reply, tournament_id, extending, note)


@routes.on("tournament-cancel")
async def ask_to_cancel(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await lookup.to_manage(app, reply, tournament_id)
    question = f"Cancel {words.title(tournament)}, and close its games? It cannot be undone."
    sure = button("Cancel it for good", control("tournament-cancel-sure", tournament_id), DANGER)
    await reply.panel(Card(question, GREY).buttons(sure, back(tournament)))


@routes.on("tournament-cancel-sure")
async def cancel(app: App, reply: Reply, tournament_id: str) -> None:
    await impose(app, reply, tournament_id, partial(managing.cancel, by=reply.user_id))


@routes.on("tournament-move")
async def move(app: App, reply: Reply, tournament_id: str) -> None:
    """Its news and its later games go there too."""
    async with delivery.card_lock(app, reply.guild_id, tournament_id):
        tournament = await lookup.to_manage(app, reply, tournament_id)
        await access.require_allowed(app.storage, reply)
        await access.require_reachable(reply)
        old_channel, old_message = tournament.channel_id, tournament.message_id
        async with in_time():
            message_id = await reply.public(await card_for(app, tournament))
        await keeping.move(app.storage, tournament, reply.channel_id, message_id)
    if old_message:
        signpost = Card(f"{words.title(tournament)} goes on in <#{reply.channel_id}>.", GOLD)
        await app.channels.edit(old_channel, old_message, signpost)


async def _refresh_copy(app: App, reply: Reply, tournament: Tournament) -> None:
    """The public card is shown from the outbox, but a private copy of it is not."""
    if reply.on_private_message:
        await reply.update(await card_for(app, tournament))


def _approval(tournament: Tournament, channel_id: int) -> Card:
    waiting = signing_up.awaiting_approval(tournament) if tournament.status == "open" else []
    entrant = tournament.entrants[waiting[0]] if waiting else None
    if entrant is None or (fighter := entrant.registration.fighter) is None:
        return manage_panel(tournament, channel_id, "No fighter is waiting for approval.")
    concerns = listed(disciplines.to_approve(tournament.terms, fighter))
    card = Card(
        f"**{plain(fighter.name)}** ({plain(entrant.name)}) needs approval: {concerns}.", GOLD
    )
    card.text(sheet(fighter, in_arena=tournament.terms.mode != "honour"))
    card.text("-# Approved, it fights the whole tournament, and its games can be rated.")
    verdict = partial(control, "tournament-approve", tournament.id, tournament.key_of(waiting[0]))
    return card.buttons(
        button("Approve", verdict(1), SUCCESS), button("Turn down", verdict(0)), back(tournament)
    )


def _state(tournament: Tournament) -> str:
    entrants = names.count(len(tournament.entrants), "entrant")
    state = "Paused" if tournament.is_paused else "Running"
    live = names.count(len(tournament.progress.sittings), "game")
    return {
        "open": f"Signing up: {entrants}. **Start** is on its card.",
        "running": f"{state}: {entrants}, {live} to play now.",
        "finished": "It is over. A result can still be corrected.",
        "cancelled": "It was cancelled.",
    }[tournament.status]
