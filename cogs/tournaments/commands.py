"""The /tournament commands."""

from contextlib import suppress
from functools import partial
from typing import Literal

from discord import Interaction, app_commands

from cogs.app import App
from cogs.duel.challenging import mode_named
from cogs.duel.commands import MODE_CHOICES
from cogs.feature import Feature, Suggestions
from cogs.games.rule_sets import RULES_CHOICES, rules_named
from cogs.games.status import PACE_CHOICES, pace_named
from cogs.runtime.limits import Rate
from cogs.tournaments import (
    delivery,
    entering,
    lookup,
    panel,
    reading,
    rulings,
    sequels,
    start_times,
    words,
)
from cogs.tournaments.announcing import ANY_CLASS, announce
from cogs.tournaments.card import card_for
from cogs.ui.calls import UNREACHABLE
from cogs.ui.card import GOLD, Card, Option, link
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.tournaments import keeping, signing_up
from rules import names
from rules.errors import Refusal
from rules.fighters.weights import CLASSES
from rules.tournaments.model import MOST_ENTRANTS, Format

_FORMAT_CHOICES = [
    app_commands.Choice(name=f"{key}: {text}", value=str(key))
    for key, (_, text) in words.FORMATS.items()
]
_CLASS_CHOICES = [app_commands.Choice(name=key, value=str(key)) for key in (*CLASSES, ANY_CLASS)]
_PACE_CHOICES = [choice for choice in PACE_CHOICES if choice.value != "none"]
_CARD_CHECKS = Rate(2, 0.1, "")
"""For each tournament. A check is an edit, and counts against its channel's rate limit."""
_which = app_commands.describe(tournament="Which one (default: the newest here)")

routes: Routes[App] = Routes()


def _format_named(name: str) -> Format:
    return names.find(name, words.FORMATS, str, "format")


@routes.on("tournament-status")
async def show_status(app: App, reply: Reply, tournament_id: str) -> None:
    """A private copy of the card. The public one is posted again if it has gone."""
    with suppress(Refusal, *UNREACHABLE):
        app.limits.spend(_CARD_CHECKS, tournament_id)
        await delivery.show_card(app, reply.guild_id, tournament_id)
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    card = await card_for(app, tournament)
    await reply.private(card.buttons(link("Go to the card", words.link_to(tournament))))


@routes.on("tournaments")
async def list_tournaments(app: App, reply: Reply) -> None:
    found = await lookup.visible(app, reply.interaction, reply.guild_id)
    card = Card("### Tournaments", GOLD).text(
        "I pair the rounds, referee the games and crown a champion."
    )
    options = [Option(each.name, each.id, lookup.about(each)) for each in found]
    card.menu("tournament-show", "Look at a tournament", options)
    if await lookup.may_create(app, reply):
        formats = [
            Option(name, key, text.capitalize()) for key, (name, text) in words.FORMATS.items()
        ]
        card.menu("tournament-quick", "Announce a tournament of duels", formats)
        card.text("-# `/tournament new` lets you choose its name, games, pace and start time.")
    else:
        card.text("-# Someone with Manage Events can announce one with `/tournament new`.")
    await reply.private(card)


@routes.on("tournament-show")
async def show_picked(app: App, reply: Reply) -> None:
    await show_status(app, reply, (await lookup.meant(app, reply, reply.value)).id)


@routes.on("tournament-quick")
async def announce_picked(app: App, reply: Reply) -> None:
    form = _format_named(reply.value)
    await announce(app, reply, f"{words.FORMATS[form][0]} Cup", form)
    await reply.update(Card("Your tournament is posted below.", GOLD))


class Tournaments(Feature):
    controls = routes, entering.routes, reading.routes, panel.routes, rulings.routes
    tournament = app_commands.Group(name="tournament", description="An event that runs itself")

    async def cog_load(self) -> None:
        await super().cog_load()
        self.app.sender.topics[keeping.TOPIC] = partial(delivery.send, self.app)
        self.app.fixture_news = partial(sequels.of_game, self.app)

    @tournament.command(description="Announce a tournament, with a card that people press to join")
    @app_commands.rename(form="format", weight="class")
    @app_commands.describe(
        name="What it is called",
        form="How it is decided (default: knockout)",
        game="Duels, or short two-player campaigns (default: duel)",
        mode="What kind of duel (default: the server's, usually epic)",
        weight="The weight class of its fighters (default: plasteel, or any in honour mode)",
        best_of="Each pairing is a match of 3 or 5 duels (default: 1)",
        rules="Original, Balanced, or this server's own (default: balanced)",
        pace="How long each move may take. Choose live for an evening's event",
        starts='When it starts by itself: "in 2 hours", or "2027-03-06 19:00 +01:00"',
        seeding="By rating, or by committed dice (default: rating)",
        computers="How many computers enter (default: none)",
        rounds="For a Swiss (default: enough to leave one entrant unbeaten at most)",
        round_hours="How long a pairing may take before I judge it (default: by the pace)",
    )
    @app_commands.choices(
        form=_FORMAT_CHOICES,
        mode=MODE_CHOICES,
        weight=_CLASS_CHOICES,
        rules=RULES_CHOICES,
        pace=_PACE_CHOICES,
    )
    async def new(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, signing_up.NAME_LIMIT],
        form: str = "knockout",
        game: Literal["duel", "campaign"] = "duel",
        mode: str | None = None,
        weight: str | None = None,
        best_of: Literal[1, 3, 5] = 1,
        rules: str | None = None,
        pace: str | None = None,
        starts: app_commands.Range[str, 1, 60] | None = None,
        seeding: Literal["rating", "dice"] = "rating",
        computers: app_commands.Range[int, 0, MOST_ENTRANTS] = 0,
        rounds: app_commands.Range[int, 1, 12] | None = None,
        round_hours: app_commands.Range[int, 1, 1440] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            await announce(
                self.app,
                reply,
                name,
                _format_named(form),
                kind=game,
                mode=mode_named(mode) if mode else None,
                weight=weight,
                best_of=best_of,
                rules=rules_named(rules),
                pace=pace_named(pace),
                round_hours=round_hours,
                rounds=rounds,
                seeding=seeding,
                starts_at=start_times.read(starts, self.app.storage.clock()) if starts else None,
                computers=computers,
            )

    @tournament.command(description="Show a tournament, wherever its card has got to")
    @_which
    async def status(self, interaction: Interaction, tournament: str | None = None) -> None:
        async with Reply(interaction) as reply:
            await show_status(self.app, reply, (await lookup.meant(self.app, reply, tournament)).id)

    @tournament.command(
        description="Pause, extend, add, substitute, drop, award, correct or cancel"
    )
    @_which
    async def manage(self, interaction: Interaction, tournament: str | None = None) -> None:
        async with Reply(interaction) as reply:
            await panel.show_panel(
                self.app, reply, (await lookup.meant(self.app, reply, tournament)).id
            )

    @status.autocomplete("tournament")
    @manage.autocomplete("tournament")
    async def tournaments(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggestions(self.app, interaction, typed)
