"""The panel's first page: what happened, the pool, hints, the orders given, and the menus."""

from typing import NamedTuple

from cogs.games import status
from cogs.games.words import name_of
from cogs.rts import advice, choices, pictures, prices, scores, words
from cogs.rts.autopilot_words import autopilot_note
from cogs.rts.duels import add_challenge
from cogs.rts.history import happenings
from cogs.rts.history.happenings import Recent, ShortReport
from cogs.rts.panel.desk import TYPED, TYPED_SQUARE, Desk
from cogs.rts.pictures import Picture
from cogs.ui.card import GOLD, PRIMARY, SUCCESS, Button, Card, Option, button
from cogs.ui.pages import paged
from cogs.ui.text import plain
from rules.names import count
from rules.rts.economy import construction
from rules.rts.geometry import square_of
from rules.rts.orders import Assign, AttackTarget, Construct
from rules.rts.units import champions
from tactics.rts.advice import Advice, advise, after_queues
from tactics.rts.income import Income, next_income

ANSWERS = {"ask": ("ask me", None), "accept": ("accept", True), "flee": ("flee", False)}
_REPORT_ROOM = 450
_MOST_HINTS, _MOST_ORDERS = 3, 7


class Briefing(NamedTuple):
    pictures: list[Picture]
    report: ShortReport
    income: Income = Income(0, True)
    queued: int = 0
    """What the queues will spend as the turn ends."""
    hints: tuple[Advice, ...] = ()


def prepare(desk: Desk, happened: Recent) -> Briefing:
    """Too slow for the event loop."""
    view, seat = desk.view, desk.seat
    last = view.planned[-1] if view.planned else None
    site = last if isinstance(last, Construct) else None
    shown = pictures.focused(view, pictures.names_on(desk.game), site=site, events=happened.events)
    briefing = Briefing(shown, happenings.short_report(desk.game, happened, _REPORT_ROOM))
    if _is_planning(desk):
        briefing = briefing._replace(income=next_income(desk.field, seat))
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
    if not _is_planning(desk):
        add_challenge(card, game, view, game.is_playable)
        status.add_clock(card, game)
        return card.buttons(desk.page_button("Refresh"), *looks, status.more_button(game))
    card.text(*briefing.report.lines)
    card.text(*scores.countdown(game, view))
    card.text(*_purse(desk, briefing), autopilot_note(game, desk.seat))
    add_challenge(card, game, view, playable=False)
    if not briefing.report.is_whole:
        looks.insert(0, button("Full report", desk.control("rts-report", 0)))
    pilot = button("Autopilot", desk.control("pilot-page")) if desk.seat in game.people else None
    if not desk.on_turn:
        _add_standing_answer(desk, card)
        return card.buttons(desk.page_button("Refresh"), pilot, *looks)
    rest = _add_hints_and_orders(desk, briefing, card)
    _add_menus(desk, card)
    return card.buttons(
        button("End turn", desk.control("rts-finish", view.decision), SUCCESS),
        button("Undo", desk.control("rts-undo", view.step)) if view.planned else None,
        pilot,
    ).buttons(rest, *looks)


def in_full(desk: Desk, hints: list[Advice], number: int) -> Card:
    """Every hint and every order, of which the first page has room for a few."""
    lines = [*map(advice.note, hints), *_orders_given(desk)]
    card = paged("Hints and orders", lines, number, "rts-briefing", desk.game.id)
    return card.buttons(desk.page_button())


def _is_planning(desk: Desk) -> bool:
    """Whether anyone is, and the player is still there to see it."""
    world = desk.view.world
    return desk.game.is_playable and world.stage == "orders" and not world.players[desk.seat].out


def _title(desk: Desk) -> str:
    world = desk.game.campaign.world
    if desk.game.status != "active":
        return "The campaign is over"
    if world.stage == "mines":
        return "Placing the mines"
    whose = "your" if world.seat == desk.seat else f"{name_of(desk.game, world.seat)}'s"
    return f"Turn {world.turn}: {whose} orders"


def _purse(desk: Desk, briefing: Briefing) -> list[str]:
    player, income = desk.view.world.players[desk.seat], briefing.income
    coming = income.points if income.is_certain else f"about {income.points}"
    spending = []
    if spent := desk.game.campaign.world.players[desk.seat].pool - player.pool:
        spending.append(f"Your orders have spent {spent}.")
    if briefing.queued:
        left = player.pool - briefing.queued
        spending.append(f"Queues will spend {briefing.queued}, leaving {left}.")
    pool = f"**{count(player.pool, 'point')}** · next income {coming} · {words.ages(player)}"
    return [pool, f"-# {' '.join(spending)}"] if spending else [pool]


def _orders_given(desk: Desk) -> list[str]:
    return [f"✓ {plain(words.order(desk.field, order))}" for order in desk.view.planned]


def _add_hints_and_orders(desk: Desk, briefing: Briefing, card: Card) -> Button | None:
    """Returns the button that leads to those that were left out."""
    hints, given = briefing.hints, _orders_given(desk)
    card.text(*map(advice.note, hints[:_MOST_HINTS]))
    earlier = len(given) - _MOST_ORDERS
    omitted = f"-# After {count(earlier, 'earlier order')}:" if earlier > 0 else ""
    card.text(omitted, *given[-_MOST_ORDERS:], _last_attack(desk))
    everything = desk.control("rts-briefing", 0)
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
