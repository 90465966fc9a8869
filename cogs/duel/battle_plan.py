"""The private panel on which a player gives a battle plan."""

from collections.abc import Iterable

from msgspec.structs import replace

from cogs.app import App
from cogs.duel.describe import family_name, read_line
from cogs.games import showing
from cogs.games.status import verdict
from cogs.games.words import link_to
from cogs.ui.card import DANGER, GOLD, SUCCESS, Card, Option, button, link
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import listed, plain
from referee.game import OVER, Game
from referee.kinds.duel import plans
from referee.shapes import PlanReport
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
# A phone shows about 28 characters of a chosen option.
_APPROACHES: dict[Approach, str] = {
    "charge": "At a distance: charge",
    "shoot": "At a distance: shoot",
}
_RECALLS: dict[Recall, str] = {
    "wound": "Stop when I lose a wound",
    "low": f"Stop at {LOW_WOUNDS} wounds or fewer",
    "rounds": f"Stop after {ROUNDS} rounds",
    "never": "Fight to the end",
}
_WHY_STOPPED: dict[Recall, str] = {
    "wound": "when you lost a wound",
    "low": f"when a wound left you with {LOW_WOUNDS} or fewer",
    "rounds": f"after {ROUNDS} rounds",
}


def panel(game: Game, seat: int) -> Card:
    report, to_the_card = plans.report(game, seat), link("Go to the card", link_to(game))
    if game.status != "active":
        card = Card(f"### The duel is over\n**{verdict(game)}**", GOLD)
        return card.text(_deeds(game, seat, report) if report else "").buttons(to_the_card)
    plan, terms, is_on = plans.draft(game, seat), game.duel.terms, plans.is_in_force(game, seat)
    card = _heading(game, seat, report)

    def menu(part: str, prompt: str, options: list[Option], most: int | None = None) -> None:
        card.menu(control("duel-plan-set", game.id, part), prompt, options, most)

    if battle_plans.can_shoot(terms, seat):
        menu("approach", "At a distance", _worded(_APPROACHES.items(), plan.approach))
    usable = battle_plans.usable_attacks(terms, seat)
    if terms.has_specials:
        if not game.duel.position.fought:
            openers = (each for each in usable if each.kind != "final")
            menu(
                "opening",
                "Opening",
                _one_of(terms, "Open with", openers, plan.opening, "No special opening"),
            )
        mixable = (each for each in usable if each.kind not in ("charge", "final"))
        options = [
            Option(_label(terms, each), each.key, each.summary, each.key in plan.mix)
            for each in mixable
        ]
        card.text(read_line(terms))
        card.text(f"-# {_mix_words([each.name for each in usable if each.key in plan.mix])}")
        menu("mix", f"Mix of attacks (up to {MOST_MIXED})", options, MOST_MIXED)
        finals = (each for each in usable if each.kind == "final")
        menu(
            "final",
            "Final blow",
            _one_of(terms, "Finish with", finals, plan.final_blow, "No final blow"),
        )
    menu("recall", "When to stop", _worded(_RECALLS.items(), plan.recall))
    label, style = ("Stop the plan", DANGER) if is_on else ("Follow this plan", SUCCESS)
    switch_to = control("duel-plan-go", game.id, int(not is_on))
    return card.buttons(button(label, switch_to, style), to_the_card)


def _heading(game: Game, seat: int, report: PlanReport | None) -> Card:
    if report and report.recall:
        return Card("### Your plan has fought, and stopped", GOLD).text(
            f"{_deeds(game, seat, report)} It was set to stop {_WHY_STOPPED[report.recall]}.",
            "**The duel goes on.** Choose on its card, or follow the plan again.",
        )
    return Card(f"### Your battle plan is {'on' if report else 'off'}", GOLD).text(
        "It fights for you, in secret, and takes a few seconds over each choice as a person would. "
        "Against a computer or another plan, it fights at once.",
        _deeds(game, seat, report) if report and (report.rounds or report.wounds_lost) else "",
    )


def _deeds(game: Game, seat: int, report: PlanReport) -> str:
    unit = "hull point" if game.duel.terms.fighters[seat].hull else "wound"
    fought = f"fought {names.count(report.rounds, 'round')}" if report.rounds else "fought no round"
    lost = names.count(report.wounds_lost, unit) if report.wounds_lost else "nothing"
    return f"Your plan {fought} of melee, and you lost {lost}."


def _mix_words(attacks: list[str]) -> str:
    if not attacks:
        return "Each round it attacks plainly, unless you pick attacks for it to mix."
    return f"Each round it draws at random from: {plain(listed(attacks))}."


def _label(terms: Terms, attack: Special) -> str:
    return f"{attack.name} · {family_name(attack.family)}" if read_of(terms) else attack.name


def _worded(labels: Iterable[tuple[str, str]], chosen: str) -> list[Option]:
    return [Option(label, key, chosen=key == chosen) for key, label in labels]


def _one_of(
    terms: Terms, verb: str, attacks: Iterable[Special], chosen: str, otherwise: str
) -> list[Option]:
    options = [
        Option(f"{verb} {a.name}", a.key, _about(terms, a), a.key == chosen) for a in attacks
    ]
    usual = Option(otherwise, _NONE, "It attacks as in any other round", not chosen)
    return [usual, *options] if options else []


def _about(terms: Terms, attack: Special) -> str:
    return f"{family_name(attack.family)} · {attack.summary}" if read_of(terms) else attack.summary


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
        if game.status in OVER:  # The panel was left open.
            await reply.panel(panel(game, seat))
            return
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
