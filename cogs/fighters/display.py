"""Showing a saved fighter."""

from cogs.app import App
from cogs.careers import career
from cogs.fighters import versions
from cogs.fighters.prospects import ODDS
from cogs.fighters.sheet import class_note, sheet
from cogs.fighters.versions import RULES_NAMES
from cogs.ui.card import GOLD, PRIMARY, Card, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from referee.guild.fighter_library import Approval, FighterLibrary, SavedFighter
from render.duel.fighter import draw_fighter
from rules.fighters.summary import stat_line, title

_IN_USE = (
    "This is the fighter that you take into a `/duel challenge`. If another weight class "
    "challenges you, you are lent a stand-in, and can still pick this one."
)
_UNRATED = "Its duels are unrated, and each opponent has to approve it"
_APPROVALS: dict[Approval, str] = {
    "": f"{_UNRATED}, unless a moderator approves it for this server.",
    "asked": f"⏳ You have asked the moderators to approve it. {_UNRATED} until they do.",
    "approved": "✅ This server has approved it, so its duels can be rated. Editing it ends that.",
    "refused": f"A moderator has turned it down. {_UNRATED}.",
    "revoked": f"A moderator has revoked its approval. {_UNRATED}.",
}


async def portrait(
    app: App, library: FighterLibrary, saved: SavedFighter, is_own_view: bool = True
) -> Card:
    """Others get no buttons, which would look the fighter up in their own libraries."""
    fighter = library.fighter(saved)
    picture = await app.pictures.run(library.guild_id, draw_fighter, fighter)
    alt = f"{fighter.name}: {title(fighter)}. {stat_line(fighter)}."
    card = Card(accent=GOLD).picture("fighter.png", picture, alt)
    deeds = await career.on_card(app.storage, library.guild_id, library.user_id, saved.id)
    card.text(f"**{plain(fighter.name)}**", sheet(fighter))
    shown, others = await versions.of_fighter(app, library, saved.id, fighter)
    if shown and others:
        elsewhere = listed(RULES_NAMES[each] for each in others)
        card.text(f"Shown under **{RULES_NAMES[shown]}**. It differs under {elsewhere}.")
        card.buttons(
            *(
                button(f"See under {RULES_NAMES[each]}", control("fighter-under", each, saved.id))
                for each in (others if is_own_view else ())
            )
        )
    return card.rule().text(*deeds) if deeds else card


async def fighter_card(
    app: App, library: FighterLibrary, saved: SavedFighter, note: str = ""
) -> Card:
    in_use = await library.in_use() == saved
    card = await portrait(app, library, saved)
    card.text(note, _IN_USE if in_use else "")
    approval = saved.sheet.approval if saved.sheet.imported else None
    card.text("" if approval is None else f"-# {_APPROVALS[approval]}")
    card.text(class_note(library.fighter(saved)))
    edit = button("Edit" if saved.is_own else "Copy and edit", control("fighter-edit", saved.id))
    return card.buttons(
        None if in_use else button("Use in duels", control("fighter-use", saved.id), PRIMARY),
        edit,
        None if approval is None else button(ODDS, control("fighter-odds", saved.id)),
        button("Post in the channel", control("fighter-share", saved.id)),
        None
        if approval in (None, "asked", "approved")
        else button("Ask for approval", control("approval-ask", saved.id)),
    )
