"""Showing a saved fighter."""

from cogs.app import App
from cogs.careers import career
from cogs.fighters.sheet import sheet
from cogs.ui.card import GOLD, PRIMARY, Card, button
from cogs.ui.routes import control
from cogs.ui.text import plain
from referee.guild.fighter_library import FighterLibrary, SavedFighter
from render.duel.fighter import draw_fighter
from rules.fighters.summary import stat_line, title


async def portrait(app: App, library: FighterLibrary, saved: SavedFighter) -> Card:
    fighter = library.fighter(saved)
    picture = await app.pictures.run(library.guild_id, draw_fighter, fighter)
    alt = f"{fighter.name}: {title(fighter)}. {stat_line(fighter)}."
    card = Card(accent=GOLD).picture("fighter.png", picture, alt)
    deeds = await career.on_card(app.storage, library.guild_id, library.user_id, saved.id)
    return card.text(f"**{plain(fighter.name)}**", *deeds, sheet(fighter))


async def fighter_card(
    app: App, library: FighterLibrary, saved: SavedFighter, note: str = ""
) -> Card:
    in_use = await library.in_use() == saved
    card = await portrait(app, library, saved)
    card.text(note, "This is the fighter that you take into a `/duel challenge`." if in_use else "")
    edit = button("Edit" if saved.is_own else "Copy and edit", control("fighter-edit", saved.id))
    return card.buttons(
        None if in_use else button("Use in duels", control("fighter-use", saved.id), PRIMARY),
        edit,
        button("Post in the channel", control("fighter-share", saved.id)),
    )
