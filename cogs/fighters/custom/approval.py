"""Asking for the server's approval of a custom fighter, and a moderator's answer."""

from cogs.app import App
from cogs.fighters.display import fighter_card
from cogs.fighters.library import library_of
from cogs.fighters.prospects import TRIAL
from cogs.fighters.sheet import sheet
from cogs.games import access
from cogs.games.words import player
from cogs.ui.card import DANGER, GOLD, GREEN, GREY, SUCCESS, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.guild import approvals, fighter_library
from referee.guild.approvals import Application
from referee.guild.fighter_library import Approval
from referee.workers.placing import placement_of
from rules.errors import Refusal
from rules.fighters.summary import class_name, stat_line
from tactics.duel.placement import FAIR_SCORE, Placement

_VERDICTS: dict[str, tuple[Approval, Approval]] = {
    "approve": ("asked", "approved"),
    "refuse": ("asked", "refused"),
    "revoke": ("approved", "revoked"),
}
"""What each button answers, and what it leaves."""
_HEADINGS: dict[Approval, tuple[str, int]] = {
    "asked": ("Moderators: approve {name}?", GOLD),
    "approved": ("✅ {name} is approved", GREEN),
    "refused": ("{name} was turned down", GREY),
    "revoked": ("{name} is no longer approved", GREY),
}
_MEANING = (
    "Until it is edited, an approved fighter needs no special consent, and counts like any other: "
    "rated against a person in its weight class, except in honour duels."
)
_GONE = "That fighter has since been edited or deleted, so this request has lapsed."

routes: Routes[App] = Routes()


@routes.on("approval-ask")
async def ask(app: App, reply: Reply, fighter_id: str) -> None:
    access.require_posting(reply)
    library = await library_of(app, reply)
    fighter = library.fighter(await library.with_id(fighter_id))
    trial = await placement_of(app.referee.solver, reply.guild_id, fighter)
    application = await approvals.ask(library, fighter_id)
    await reply.panel(await fighter_card(app, library, await library.with_id(fighter_id)))
    await reply.public(_card(application, trial))


@routes.on("approval-verdict")
async def give_verdict(
    app: App, reply: Reply, owner_id: int, fighter_id: str, mark: str, verdict: str
) -> None:
    _require_moderator(reply)
    library = await fighter_library.of_player(app.storage, reply.guild_id, owner_id)
    seen, note = await approvals.find(library, fighter_id, mark), "That was already answered."
    answers, leaves = _VERDICTS.get(verdict, ("", ""))
    if seen and seen.approval == answers and await approvals.decide(library, seen, leaves):
        note = f"By {plain(player(reply.interaction.user).name)}, as a moderator."
    await _show(app, reply, owner_id, fighter_id, mark, note)


@routes.on("approval-pick")
async def show_picked(app: App, reply: Reply) -> None:
    _require_moderator(reply)
    for each in await approvals.of_guild(app.storage, reply.guild_id):
        if reply.value == control("", *each.key):
            await _show(app, reply, *each.key)
            return
    await show_all(app, reply)


@routes.on("approvals")
async def show_all(app: App, reply: Reply) -> None:
    _require_moderator(reply)
    found = await approvals.of_guild(app.storage, reply.guild_id)
    card = Card("### Custom fighters", GOLD).text(
        "" if found else "None is waiting or approved. A player asks on their fighter's card.",
        f"-# {_MEANING}",
    )
    for approval, prompt in (("asked", "Waiting for an answer"), ("approved", "Approved")):
        options = [_option(each) for each in found if each.approval == approval]
        card.menu("approval-pick", f"{prompt} ({len(options)})", options)
    await reply.panel(card)


def _require_moderator(reply: Reply) -> None:
    if not access.is_moderator(reply.interaction):
        raise Refusal(
            "That is for a moderator: someone with Manage Messages or Manage Server. "
            "To have a fighter of your own approved, ask on its card: /fighter show."
        )


async def _show(
    app: App, reply: Reply, owner_id: int, fighter_id: str, mark: str, note: str = ""
) -> None:
    """Redraws the message that was pressed, as things now stand."""
    library = await fighter_library.of_player(app.storage, reply.guild_id, owner_id)
    card = Card(_GONE, GREY)
    if now := await approvals.find(library, fighter_id, mark):
        card = _card(now, await placement_of(app.referee.solver, reply.guild_id, now.fighter), note)
    if reply.on_private_message:
        card.buttons(button("All custom fighters", "approvals"))
    await reply.update(card)


def _option(application: Application) -> Option:
    fighter = application.fighter
    label = f"{fighter.name} ({class_name(fighter)})"
    return Option(label, control("", *application.key), stat_line(fighter))


def _card(application: Application, trial: Placement, note: str = "") -> Card:
    fighter, approval = application.fighter, application.approval
    heading, colour = _HEADINGS[approval]
    card = Card(f"### {heading.format(name=plain(fighter.name))}", colour)
    warning = "⚠️ **Strong for its class.** " if trial.average > FAIR_SCORE else ""
    card.text(
        note,
        f"It is <@{application.owner_id}>'s own character. {warning}It scores "
        f"**{trial.average:.0%}** against the ready-made {class_name(fighter)} fighters, "
        f"{TRIAL}.",
        f"-# {_MEANING}" if approval in ("asked", "approved") else "",
    )
    card.text(sheet(fighter))
    verdict = control("approval-verdict", *application.key)
    if approval == "asked":
        card.buttons(
            button("Approve", f"{verdict}:approve", SUCCESS),
            button("Turn down", f"{verdict}:refuse", DANGER),
        )
    elif approval == "approved":
        card.buttons(button("Revoke", f"{verdict}:revoke", DANGER))
    return card
