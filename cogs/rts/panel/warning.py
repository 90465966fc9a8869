"""The page that comes before End turn, when there is something to regret."""

from collections.abc import Sequence

from cogs.games.words import name_of
from cogs.rts import advice, choices
from cogs.rts.panel.desk import Desk
from cogs.ui.card import DANGER, GOLD, PRIMARY, Card, button
from rules.rts.state import Unit
from tactics.rts.advice import MinersIdle
from tactics.rts.perils import HomeInDanger, SquadInDanger
from tactics.rts.race import NoMineInHand
from tactics.rts.regrets import Regret

_MOST_SQUADS = 5


def page(desk: Desk, regrets: Sequence[Regret]) -> Card:
    squads = [each.fact for each in regrets if isinstance(each.fact, SquadInDanger)]
    left_out = squads[_MOST_SQUADS:]
    card = Card("### Before you end the turn", GOLD)
    if (on_turn := desk.view.ahead_of) is not None:
        orders = "these orders" if desk.view.planned else "no new orders"
        card.text(
            f"It is {name_of(desk.game, on_turn)}'s turn. If you end your next turn now, it is "
            f"played as soon as it comes, with {orders}. Until then you can reopen it."
        )
    card.text(*(advice.note(each.fact) for each in regrets if each.fact not in left_out))
    if left_out:
        card.text(f"⚠️ Also in danger: {', '.join(each.squad.label for each in left_out)}.")
    if regrets:
        card.text("-# If you end it anyway, I will not mention these again unless they get worse.")
    concerned = {unit.id: unit for regret in regrets for unit in _concerned(regret)}
    options = [choices.unit_option(desk.field, unit, desk.seat) for unit in concerned.values()]
    card.menu(desk.control("rts-pick", "squad"), "Give new orders to", options)
    view = desk.view
    return card.buttons(
        button("Back", desk.control("rts-page", ""), PRIMARY),
        button("End anyway", desk.control("rts-end-anyway", view.decision, view.step), DANGER),
    )


def _concerned(regret: Regret) -> Sequence[Unit]:
    match regret.fact:
        case HomeInDanger(home):
            return [home]
        case SquadInDanger(squad):
            return [squad]
        case MinersIdle(squads) | NoMineInHand(_, squads):
            return squads
    return []
