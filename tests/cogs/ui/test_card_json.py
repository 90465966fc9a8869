import discord
from discord import ui

from cogs.ui.card import GOLD, PRIMARY, Card, Option, button, link


async def test_a_card_is_sent_just_as_discord_py_would_send_its_own_items():
    card = Card("Title", GOLD).rule()
    card.buttons(button("Go", "go", PRIMARY), button("No", "no", enabled=False))
    card.buttons(link("There", "https://example.com"))
    card.menu("pick", "Choose", [Option("A", "a", "First"), Option("B", "b", chosen=True)])
    options = [
        discord.SelectOption(label="A", value="a", description="First"),
        discord.SelectOption(label="B", value="b", default=True),
    ]
    own = ui.LayoutView().add_item(
        ui.Container(
            ui.TextDisplay("Title"),
            ui.Separator(),
            ui.ActionRow(
                ui.Button(label="Go", custom_id="go", style=PRIMARY),
                ui.Button(label="No", custom_id="no", disabled=True),
            ),
            ui.ActionRow(ui.Button(label="There", url="https://example.com")),
            ui.ActionRow(ui.Select(custom_id="pick", placeholder="Choose", options=options)),
            accent_colour=GOLD,
        )
    )
    view = card.to_send()["view"]
    assert view.to_components() == own.to_components()
    assert view.has_components_v2() == own.has_components_v2()
    assert view.is_finished()
