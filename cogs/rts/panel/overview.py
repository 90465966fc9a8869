"""The panel's first page: what happened, the pool, hints, the orders given, and the menus."""

from typing import NamedTuple

from cogs.games import status
from cogs.games.words import name_of
from cogs.rts import advice, choices, pictures, prices, scores, words
from cogs.rts.autopilot_words import autopilot_note
from cogs.rts.duels import add_challenge
from cogs.rts.history import happenings
from cogs.rts.history.happenings import Recent, ShortReport
from cogs.rts.panel import passing, plans
from cogs.rts.panel.desk import TYPED, TYPED_SQUARE, WAITING, Desk
from cogs.rts.panel.plans import AlliedPlan
from cogs.rts.pictures import Picture
from cogs.rts.rounds import progress
from cogs.ui.card import GOLD, PRIMARY, SUCCESS, Button, Card, Option, button
from cogs.ui.pages import paged
from rules.names import count
from rules.rts.economy import construction
from rules.rts.field import Field
from rules.rts.geometry import square_of
from rules.rts.orders import Assign, AttackTarget, Construct
from rules.rts.units import champions
from tactics.rts.advice import Advice, advise, after_queues
from tactics.rts.income import Income, next_income

ANSWERS = {"ask": ("ask me", None), "accept": ("accept", True), "flee": ("flee", False)}
_LATEST = "Go to the latest round"
_REPORT_ROOM = 450
_MOST_HINTS, _MOST_ORDERS, _MOST_DROPPED = 3, 7, 3


class Briefing(NamedTuple):
    pictures: list[Picture]
    report: ShortReport
    income: Income = Income(0, True)
    queued: int = 0
    """What the queues will spend as the turn ends."""
    hints: tuple[Advice, ...] = ()
    allies: tuple[AlliedPlan, ...] = ()


def prepare(desk: Desk, happened: Recent, latest: Recent) -> Briefing:
    """Too slow for the event loop. `happened` is reported, and `latest` drawn as on the card."""
    view, seat = desk.view, desk.seat
    last = view.planned[-1] if view.planned else None
    site = last if isinstance(last, Construct) else None
    shown = pictures.focused(view, pictures.names_on(desk.game), site=site, events=latest.events)
    briefing = Briefing(shown, happenings.short_report(desk.game, happened, _REPORT_ROOM))
    if _is_planning(desk):
        campaign = desk.game.campaign
        field = Field(campaign.setup, campaign.world) if _is_idle(desk) else desk.field
        allies = tuple(plans.of_allies(desk))
        briefing = briefing._replace(income=next_income(field, seat), allies=allies)
    if desk.on_turn:
        left = after_queues(view, seat).world.players[seat].pool
        queued = view.world.players[seat].pool - left
        briefing = briefing._replace(queued=queued, hints=tuple(advise(view, seat)))
    return briefing


def page(desk: Desk, briefing: Briefing) -> Card:
    game, view = desk.game, desk.view
    card = pictures.add(Card(f"### {_title(desk)}", GOLD), briefing.pictures)
    looks = [
        button("Inspect", desk.control("rts-units")),
        button("As text", desk.control("rts-text", 0)),
    ]
    if game.status != "active":
        return card.text(f"**{status.verdict(game)}**").buttons(*looks)
    if game.is_playable and view.world.stage == "mines":
        return _mine_placing(desk, card)
    reopen = button("Reopen", desk.control("rts-reopen", view.decision), PRIMARY)
    if not _is_planning(desk):
        add_challenge(card, game, view, game.is_playable)
        status.add_clock(card, game)
        first = [reopen if desk.has_ended else None, desk.page_button("Refresh")]
        return card.buttons(*first, *looks, status.more_button(game))
    card.text(*briefing.report.lines)
    card.text(*scores.countdown(game, view))
    card.text(_timing(desk), *_purse(desk, briefing), autopilot_note(game, desk.seat))
    add_challenge(card, game, view, playable=False)
    if not briefing.report.is_whole:
        looks.insert(0, button("Full report", desk.control("rts-report", 0)))
    pilot = button("Autopilot", desk.control("pilot-page")) if desk.seat in game.people else None
    rest = _add_hints_and_orders(desk, briefing, card)
    if not desk.on_turn:
        _add_standing_answer(desk, card)
        ahead = button("Plan next turn", desk.control("rts-open")) if desk.is_ahead else None
        refresh = desk.page_button(_LATEST if view.setup.together else "Refresh", WAITING)
        return card.buttons(reopen if desk.has_ended else ahead, refresh, pilot).buttons(
            rest, *looks
        )
    _add_menus(desk, card)
    return card.buttons(
        button("End turn", desk.control("rts-finish", view.decision), SUCCESS),
        button("Undo", desk.control("rts-undo", view.step)) if view.planned else None,
        pilot,
        passing.way_in(desk),
    ).buttons(rest, *looks)


def in_full(desk: Desk, number: int) -> Card:
    """Every hint and order, of which the first page has a few. Too slow for the event loop."""
    hints = advise(desk.view, desk.seat) if desk.on_turn else []
    allied = (line for plan in plans.of_allies(desk) for line in plan.in_full())
    lines = [*map(advice.note, hints), *plans.dropped(desk), *plans.own(desk), *allied]
    card = paged("Hints and orders", lines, number, "rts-briefing", desk.game.id)
    return card.buttons(desk.page_button())


def _is_planning(desk: Desk) -> bool:
    """Whether anyone is, and the player is still there to see it."""
    world = desk.view.world
    return desk.game.is_playable and world.stage == "orders" and not world.players[desk.seat].out


def _is_idle(desk: Desk) -> bool:
    """Whether the page is of the present, and not of a turn that is being or has been planned."""
    return not (desk.on_turn or desk.has_ended)


def _title(desk: Desk) -> str:
    game, view, world = desk.game, desk.view, desk.game.campaign.world
    if game.status != "active":
        return "The campaign is over"
    if world.stage == "mines":
        return "Placing the mines"
    if _is_planning(desk) and not _is_idle(desk):
        state = "your orders, ahead" if desk.is_ahead else "your orders"
        turn = progress.heading(view.setup, view.world.turn)
        return f"{turn}: {'you are ready' if desk.has_ended else state}"
    is_own = view.on_turn in (None, desk.seat)
    whose = "your" if is_own else f"{name_of(game, world.seat)}'s"
    return f"{progress.heading(view.setup, world.turn)}: {whose} orders"


def _timing(desk: Desk) -> str:
    """When the plan will be carried out, unless that is as soon as it is ended."""
    game = desk.game
    if desk.has_ended:
        waiting = f"✅ Waiting for **{progress.awaited(game)}**."
        if desk.is_ahead:
            return f"{waiting} Your turn is played as soon as it comes."
        return (
            f"{waiting} The round resolves when all have ended, and I then call you.\n"
            f"-# This panel does not change by itself: press **{_LATEST}**."
        )
    if desk.is_ahead and desk.on_turn:
        return (
            f"⏳ It is **{progress.awaited(game)}**'s turn. Plan yours now: whatever has become "
            "impossible by then is dropped and refunded."
        )
    return ""


def _purse(desk: Desk, briefing: Briefing) -> list[str]:
    real = desk.game.campaign.world.players[desk.seat]
    player = real if _is_idle(desk) else desk.view.world.players[desk.seat]
    income = briefing.income
    coming = income.points if income.is_certain else f"about {income.points}"
    foreseen = player.income if player.turns > real.turns else 0
    spending = [f"That counts {foreseen} that you have yet to mine."] if foreseen else []
    if spent := real.pool + foreseen - player.pool:
        spending.append(f"Your orders have spent {spent}.")
    if briefing.queued:
        left = player.pool - briefing.queued
        spending.append(f"Queues will spend {briefing.queued}, leaving {left}.")
    spending += _shortfall(income)
    pool = f"**{count(player.pool, 'point')}** · next income {coming} · {words.ages(player)}"
    return [pool, f"-# {' '.join(spending)}"] if spending else [pool]


def _shortfall(income: Income) -> list[str]:
    """Why the next income is less than the miners would suggest."""
    said = []
    if income.haulage:
        said.append(
            f"Income dips by {income.haulage} while {count(income.hauling, 'miner')} "
            f"{'hauls' if income.hauling == 1 else 'haul'} ore home, after two turns' digging."
        )
    if income.absent:
        said.append(f"{count(income.absent, 'miner')} will not be at work yet.")
    return said


def _add_hints_and_orders(desk: Desk, briefing: Briefing, card: Card) -> Button | None:
    """Returns the button that leads to those that were left out."""
    hints, given, dropped = briefing.hints, plans.own(desk), plans.dropped(desk)
    card.text(*map(advice.note, hints[:_MOST_HINTS]))
    unlisted = len(dropped) - _MOST_DROPPED
    card.text(*dropped[:_MOST_DROPPED], f"-# …and {unlisted} more." if unlisted > 0 else "")
    earlier = len(given) - _MOST_ORDERS
    omitted = f"-# After {count(earlier, 'earlier order')}:" if earlier > 0 else ""
    card.text(omitted, *given[-_MOST_ORDERS:], _last_attack(desk) if desk.on_turn else "")
    card.text(*(plan.in_brief() for plan in briefing.allies))
    everything = desk.control("rts-briefing", 0)
    if unlisted > 0 or any(plan.is_long for plan in briefing.allies):
        return button("All hints and orders" if hints else "All orders", everything)
    if len(hints) > _MOST_HINTS:
        return button(
            "All hints and orders" if earlier > 0 else f"All {len(hints)} hints", everything
        )
    return button(f"All {len(given)} orders", everything) if earlier > 0 else None


def _last_attack(desk: Desk) -> str:
    last = next(reversed(desk.view.planned), None)
    if isinstance(last, Assign) and isinstance(last.task, AttackTarget):
        squad, target = desk.field.squad(last.unit), desk.field.units.get(last.task.target)
        if squad and target:
            return f"-# {words.outlook(desk.field, squad, target, last.task.charge)}"
    return ""


def _add_menus(desk: Desk, card: Card) -> None:
    field, seat, view = desk.field, desk.seat, desk.view
    if view.planned and isinstance(view.planned[-1], Construct):
        squares = sorted({square_of(model) for model in construction.builders(field, seat)})
        options = [TYPED_SQUARE, *(Option(f"Near your miners in {s}", s) for s in squares)]
        card.menu(desk.control("rts-resite", view.step), "Put that building elsewhere", options)
    card.menu(desk.control("rts-shop", ""), "Train", prices.training(field, seat))
    card.menu(desk.order("develop", ""), "Build or research", prices.development(field, seat))
    card.menu(desk.control("rts-pick", "squad"), "Order a squad", choices.own_squads(field, seat))
    buildings = choices.own_buildings(field, seat)
    card.menu(desk.control("rts-pick", "building"), "Queues, rally points and guns", buildings)
    _add_standing_answer(desk, card)


def _add_standing_answer(desk: Desk, card: Card) -> None:
    field, given = desk.field, desk.view.world.players[desk.seat].standing_answer
    has_champion = any(champions.duellist(field, squad) for squad in field.squads(desk.seat))
    if champions.duels_left(field) and has_champion:
        options = [
            Option(f"If challenged: {text}", key, chosen=given is value)
            for key, (text, value) in ANSWERS.items()
        ]
        card.menu(desk.control("rts-resolve"), "If challenged", options)


def _mine_placing(desk: Desk, card: Card) -> Card:
    world = desk.view.world
    if world.seat != desk.seat:
        card.text(f"{name_of(desk.game, world.seat)} is placing one.")
        return card.buttons(desk.page_button("Refresh"))
    card.text('Place a mine. One within 6" of your building pays best.')
    place = desk.control("rts-mine", desk.view.decision)
    return card.buttons(
        button("Choose a square", f"{place}:{TYPED}", PRIMARY),
        button("Choose for me", f"{place}:"),
    )
