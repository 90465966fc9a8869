"""The private panel on which a player gives a battle plan."""

from collections.abc import Iterable

from msgspec.structs import replace

from cogs.app import App
from cogs.duel.describe import family_name
from cogs.games import showing
from cogs.ui.card import DANGER, GOLD, SUCCESS, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.kinds.duel import plans
from referee.timing.offers import require_playing
from rules import names
from rules.duel.read import read_of
from rules.duel.repertoire import specials_of
from rules.duel.specials import Special
from rules.duel.state import Terms
from rules.errors import Refusal
from tactics.duel import battle_plans
from tactics.duel.battle_plans import LOW_WOUNDS, MOST_MIXED, ROUNDS, Approach, BattlePlan, Recall

routes: Routes[App] = Routes()

_NONE = "none"
_APPROACHES: dict[Approach, str] = {
    "charge": "At a distance: charge",
    "shoot": "At a distance: shoot while I can",
}
_RECALLS: dict[Recall, str] = {
    "wound": "Ask me again when I lose a wound",
    "low": f"Ask me again when a wound leaves me {LOW_WOUNDS} or fewer",
    "rounds": f"Ask me again after {ROUNDS} rounds",
    "never": "Fight to the end of this duel without asking",
}


def panel(game: Game, seat: int) -> Card:
    if game.status != "active":
        return Card("The duel is over. Its card has the result.", GOLD)
    plan, terms, is_on = plans.draft(game, seat), game.duel.terms, plans.is_in_force(game, seat)
    card = Card(f"### Your battle plan is {'on' if is_on else 'off'}", GOLD).text(
        "It fights for you, in secret, and takes a few seconds over each choice as a person would. "
        "If your opponent has one too, the duel is fought at once."
    )

    def menu(part: str, prompt: str, options: list[Option], most: int | None = None) -> None:
        card.menu(control("duel-plan-set", game.id, part), prompt, options, most)

    if battle_plans.can_shoot(terms, seat):
        menu("approach", "At a distance", _worded(_APPROACHES.items(), plan.approach))
    usable = battle_plans.usable_attacks(terms, seat)
    if terms.has_specials:
        if not game.duel.position.fought:
            openers = (each for each in usable if each.kind != "final")
            menu("opening", "Opening", _one_of(terms, "Open with", openers, plan.opening, "my mix"))
        mixable = (each for each in usable if each.kind not in ("charge", "final"))
        options = [
            Option(_label(terms, each), each.key, each.summary, each.key in plan.mix)
            for each in mixable
        ]
        card.text("-# Each round it draws one of these at random. With none, it attacks plainly.")
        menu("mix", f"Mix of attacks (up to {MOST_MIXED})", options, MOST_MIXED)
        finals = (each for each in usable if each.kind == "final")
        menu(
            "final", "Final blow", _one_of(terms, "Finish with", finals, plan.final_blow, "my mix")
        )
    menu("recall", "When to ask me", _worded(_RECALLS.items(), plan.recall))
    if is_on:
        return card.buttons(button("Stop the plan", control("duel-plan-go", game.id, 0), DANGER))
    return card.buttons(button("Follow this plan", control("duel-plan-go", game.id, 1), SUCCESS))


def _label(terms: Terms, attack: Special) -> str:
    return f"{attack.name} · {family_name(attack.family)}" if read_of(terms) else attack.name


def _worded(labels: Iterable[tuple[str, str]], chosen: str) -> list[Option]:
    return [Option(label, key, chosen=key == chosen) for key, label in labels]


def _one_of(
    terms: Terms, verb: str, attacks: Iterable[Special], chosen: str, otherwise: str
) -> list[Option]:
    options = [
        Option(f"{verb} {_label(terms, a)}", a.key, a.summary, a.key == chosen) for a in attacks
    ]
    return [Option(f"{verb} {otherwise}", _NONE, chosen=not chosen), *options] if options else []


@routes.on("duel-plan")
async def show(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    require_playing(game, seat := game.own_seat(reply.user_id))
    await reply.panel(panel(game, seat))


@routes.on("duel-plan-set")
async def change(app: App, reply: Reply, game_id: str, part: str) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        plans.revise(game, seat, _changed(plans.draft(game, seat), game.duel.terms, part, reply))
        await _commit(app, reply, game, seat)


@routes.on("duel-plan-go")
async def switch(app: App, reply: Reply, game_id: str, on: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        (plans.begin if on else plans.stop)(game, seat)
        await _commit(app, reply, game, seat)


async def _commit(app: App, reply: Reply, game: Game, seat: int) -> None:
    async def as_saved() -> Card:
        return panel(game, seat)

    await showing.commit(app, reply, game, as_saved)


def _changed(plan: BattlePlan, terms: Terms, part: str, reply: Reply) -> BattlePlan:
    attacks = tuple(key for key in reply.values if key in specials_of(terms))[:MOST_MIXED]
    match part:
        case "approach":
            return replace(plan, approach=names.find(reply.value, _APPROACHES, str, "approach"))
        case "recall":
            return replace(plan, recall=names.find(reply.value, _RECALLS, str, "choice"))
        case "mix":
            return replace(plan, mix=attacks)
        case "opening":
            return replace(plan, opening=next(iter(attacks), ""))
        case "final":
            return replace(plan, final_blow=next(iter(attacks), ""))
    raise Refusal("That is no part of a battle plan. Open it again from the card.")
