"""/replay, and the record of a finished game."""

import gzip
from collections.abc import Sequence

from discord import Interaction, app_commands
from msgspec.structs import replace

import rules
from cogs.app import App
from cogs.duel import board, narration
from cogs.feature import Feature, Suggestions
from cogs.games import lookup
from cogs.games.status import verdict
from cogs.rts import card as campaign_card
from cogs.rts.card import every_roll
from cogs.ui.card import GOLD, PRIMARY, SECONDARY, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from cogs.ui.text import matchup, tail
from referee import log, records
from referee.engines import Event
from referee.game import Game, Status
from render.rts.animation import MOST_FRAMES, SIZE_LIMIT, animate, thinned
from rules.duel import game as duel
from rules.duel.events import Settled
from rules.duel.state import SEATS
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.state import Campaign

OVER: tuple[Status, ...] = ("finished", "cancelled")


async def _finished(app: App, reply: Reply, game_id: str | None) -> tuple[Game, list[log.Entry]]:
    game = await lookup.visible_game(app, reply, game_id, OVER)
    if game.status not in OVER or game.data.state is None:
        raise Refusal("Only a game that was played, and is over, can be replayed. Try /watch.")
    return game, await app.referee.entries(game)


@route("dice-record")
async def give_record(app: App, reply: Reply, game_id: str) -> None:
    game, entries = await _finished(app, reply, game_id)
    data, filename = await app.studio.run(records.write, game, entries), f"warherald-{game.id}.json"
    if len(data) > SIZE_LIMIT:
        data, filename = await app.studio.run(gzip.compress, data), f"{filename}.gz"
    card = Card("### Check the dice", GOLD).text(
        "Before the first roll I posted a **commitment**, the hash of a secret. Every die came "
        "from that and a **salt**: the number that Discord gave to the press that began the game.",
        f"-# Commitment `{game.commitment}`",
        f"-# Salt `{game.data.salt}`",
        f"-# Secret `{game.secret.hex()}`",
        f"-# Seal `{game.data.chain}`",
        f"`warherald verify {filename}` replays every die, order and result.",
    )
    await reply.private(card.download(filename, data))


@route("replay")
async def show_step(app: App, reply: Reply, game_id: str, step: int) -> None:
    game, entries = await _finished(app, reply, game_id)
    if game.kind == "duel":
        steps = _duel_steps([event for entry in entries for event in entry.events])
        step = max(0, min(step, len(steps) - 1))
        await reply.panel(_with_controls(_duel_step(game, steps[step]), game, step, len(steps)))
        return
    public = [entry for entry in entries if entry.events]
    step = max(0, min(step, len(public) - 1))
    card = Card(f"### Replay: {matchup(game)}", GOLD)
    if game.data.rules == rules.VERSION:
        await campaign_card.add_map(
            app, card, game, _view(game, (await _worlds(app, game, entries))[step])
        )
    card.text(*campaign_card.report(game, list(public[step].events)))
    _with_controls(card, game, step, len(public)).buttons(
        button("Every roll", control("replay-rolls", game.id, step, 0)),
        button("Animate", control("replay-film", game.id))
        if game.data.rules == rules.VERSION
        else None,
    )
    await reply.panel(card)


@route("replay-rolls")
async def show_rolls(app: App, reply: Reply, game_id: str, step: int, page: int) -> None:
    game, entries = await _finished(app, reply, game_id)
    lines = every_roll(game, [entry for entry in entries if entry.events][step].events)
    card = paged("Every roll", lines, page, "replay-rolls", game_id, step)
    await reply.panel(card.buttons(button("Back", control("replay", game_id, step))))


@route("replay-film")
async def show_film(app: App, reply: Reply, game_id: str) -> None:
    game, entries = await _finished(app, reply, game_id)

    async def film() -> Card:
        views = [
            _view(game, world) for world in thinned(await _worlds(app, game, entries), MOST_FRAMES)
        ]
        names = tuple(player.name for player in game.players)
        key = "film", game.guild_id, game.id, names
        gif = await app.oracle.answer(game.guild_id, key, animate, views, names)
        card = Card(f"### {verdict(game)}", GOLD).picture(
            "campaign.gif", gif, "The campaign, turn by turn."
        )
        return card.buttons(button("Step through it", control("replay", game.id, 0)))

    await reply.panel("Drawing the campaign…")
    await reply.revise(film)


async def _worlds(app: App, game: Game, entries: Sequence[log.Entry]) -> list[bytes]:
    key = "worlds", game.guild_id, game.id
    return await app.oracle.answer(
        game.guild_id, key, records.worlds, game.secret, game.data.salt, entries
    )


def _view(game: Game, world: bytes) -> campaign.RtsView:
    return campaign.view(Campaign(game.campaign.setup, records.unpack_world(world)), None)


def _duel_steps(events: Sequence[Event]) -> list[list[Event]]:
    """Each holds one Settled; whatever follows the last one goes with it."""
    steps: list[list[Event]] = [[]]
    for event in events:
        steps[-1].append(event)
        if isinstance(event, Settled):
            steps.append([])
    rest = steps.pop()
    steps[-1] += rest
    return steps


def _duel_step(game: Game, events: list[Event]) -> Card:
    [settled] = (event for event in events if isinstance(event, Settled))
    view = replace(duel.view(game.duel, None), position=settled.position)
    players = [player.name for player in game.players]
    told = narration.narrate(view.terms, narration.fighter_names(view.terms, players), events)
    card = Card(f"### Replay: {matchup(game)}", GOLD)
    card.text(*(board.standing(view, seat, players[seat]) for seat in SEATS))
    return card.rule().text(tail(told, 2500, "…"))


def _with_controls(card: Card, game: Game, step: int, steps: int) -> Card:
    # Of two buttons for one step, the later label wins.
    labels = {
        0: "Start",
        step - 10: "−10",
        step - 1: "Back",
        steps - 1: "End",
        step + 10: "+10",
        step + 1: "Next",
    }
    others = [number for number in sorted(labels) if number != step and 0 <= number < steps]
    card.text(f"-# Step {step + 1} of {steps}", f"**{verdict(game)}**" * (step == steps - 1))
    return card.buttons(
        *(
            button(
                labels[n], control("replay", game.id, n), PRIMARY if n == step + 1 else SECONDARY
            )
            for n in others
        )
    )


class Replays(Feature):
    @app_commands.command(description="Step through a finished game, or see a campaign animated")
    @app_commands.describe(game="Which game (default: the latest that you can see)")
    async def replay(self, interaction: Interaction, game: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found, _ = await _finished(self.app, reply, game)
            if found.kind == "campaign" and found.data.rules == rules.VERSION:
                await show_film(self.app, reply, found.id)
            else:
                await show_step(self.app, reply, found.id, 0)

    @replay.autocomplete("game")
    async def finished(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed, OVER)
