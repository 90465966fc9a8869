"""The parts of a duel's card: the two fighters, and the controls for whoever must choose."""

from collections.abc import Collection, Sequence

from cogs.duel import describe
from cogs.ui.card import OPTION_LIMIT, PRIMARY, SECONDARY, Button, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from rules.duel.changes import BEATS
from rules.duel.game import DuelView
from rules.duel.read import family_of, read_of
from rules.duel.state import MELEE_PHASES, SEATS, Choice, Strike
from rules.duel.turns import fresh_side
from rules.names import count, tally

MOST_BUTTONS = 5
MORE = "more"

_SITUATIONS = {
    "apart": "The fighters are apart.",
    "charged": "A charge is coming!",
    "jumped": "Out of the melee, with time for a shot.",
    "charge": "The charge strikes home.",
    "received": "The charge is received: both strike at once.",
    "engaged": "Locked in melee.",
}


def standing(view: DuelView, seat: int, player: str) -> str:
    fighter, side = view.terms.fighters[seat], view.position.sides[seat]
    most = fresh_side(view.terms, seat).wounds
    facts = [f"{side.wounds}/{most} {'hull points' if fighter.hull else 'wounds'}"]
    if view.terms.in_arena and any(weapon.is_gun for weapon in fighter.weapons):
        facts.append(count(side.shots, "shot"))
    facts += map(str, describe.conditions(side))
    lost = tally(fighter.weapons[index].label for index in side.lost)
    facts += [f"{plain(label)} destroyed" for label in lost]
    return f"**{plain(fighter.name)}** ({plain(player)}): {' · '.join(facts)}"


def add_controls(
    card: Card,
    game_id: str,
    decision: int,
    view: DuelView,
    players: Sequence[str],
    computers: Collection[int],
) -> None:
    """`computers` are the sides that need no menu."""
    choosers = [seat for seat in SEATS if len(view.choices[seat]) > 1]
    in_melee = view.position.phase in MELEE_PHASES
    secret = in_melee and (view.terms.has_specials or len(choosers) > 1)
    prompt, has_read = _prompt(view, players, choosers, secret), read_of(view.terms) is not None

    def press(label: str, token: str, first: bool = False) -> Button:
        custom_id = control("duel", game_id, decision, token)
        return button(label, custom_id, PRIMARY if first else SECONDARY)

    if all(seat in computers for seat in choosers):
        card.text(prompt)
        return
    buttons = []
    if not secret and len(options := view.choices[choosers[0]]) <= MOST_BUTTONS:
        seat = choosers[0]
        labels = [describe.label(view, seat, choice) for choice in options]
        effects = [describe.effect(view, seat, choice) for choice in options]
        card.text(
            prompt, *(f"-# **{plain(a)}**: {b}" for a, b in zip(labels, effects, strict=True))
        )
        for label, choice in zip(labels, options, strict=True):
            buttons.append(press(label, describe.token(choice), first=choice is options[0]))
    else:
        card.text(prompt)
        for seat in (seat for seat in choosers if seat not in computers):
            custom_id = control("duel-pick", game_id, decision, seat)
            placeholder = f"{players[seat]}: choose" + (" in secret" if secret else "")
            card.menu(custom_id, placeholder, _menu(view, seat))
        if in_melee:
            name = "Plain attack" if view.terms.has_specials else "Attack"
            buttons.append(press(_with_family(view, Strike(), name), "plain", not has_read))
    if in_melee and not has_read:  # Always the same attack would be an easy one to read.
        card.text("-# **Fight on** keeps attacking plainly for you until someone is wounded.")
        buttons.append(press("Fight on", "fight-on"))
    if any(view.fighting_on):
        buttons.append(press("Stop fighting on", "stop"))
    card.buttons(*buttons)


def option(view: DuelView, seat: int, choice: Choice) -> Option:
    label, effect = describe.label(view, seat, choice), describe.effect(view, seat, choice)
    return Option(_with_family(view, choice, label), describe.token(choice), effect)


def _with_family(view: DuelView, choice: Choice, label: str) -> str:
    family = family_of(view.terms, choice) if isinstance(choice, Strike) else None
    return f"{describe.family_name(family)} · {label}" if family else label


def _menu(view: DuelView, seat: int) -> list[Option]:
    choices = view.choices[seat]
    if read_of(view.terms):
        choices = tuple(sorted(choices, key=lambda choice: _family_rank(view, choice)))
    if len(choices) <= OPTION_LIMIT:
        return [option(view, seat, choice) for choice in choices]
    # Each attack once, with the first weapon; the private panel has every combination.
    firsts: dict[object, Choice] = {}
    for choice in choices:
        kind = (choice.attack, choice.jump) if isinstance(choice, Strike) else choice
        firsts.setdefault(kind, choice)
    shown = [option(view, seat, choice) for choice in list(firsts.values())[: OPTION_LIMIT - 1]]
    return [*shown, Option("Other weapons…", MORE, "Every attack with every weapon")]


def _family_rank(view: DuelView, choice: Choice) -> int:
    family = family_of(view.terms, choice) if isinstance(choice, Strike) else None
    return list(BEATS).index(family) if family else 0


def _prompt(view: DuelView, players: Sequence[str], choosers: list[int], secret: bool) -> str:
    names = [plain(player) for player in players]
    lines = [f"**{names[view.position.turn]}'s turn.** {_SITUATIONS[view.position.phase]}"]
    if view.position.acted and view.position.phase != "jumped":
        lines[0] += " One more action."
    if secret:
        if len(choosers) > 1:  # Whose turn it is would suggest that the other need not act.
            lines[0] = f"{_SITUATIONS[view.position.phase]} **Both choose in secret.**"
        states = {True: "⏳ {} is choosing", False: "✅ {} is ready"}
        lines.append(" · ".join(states[s in view.waiting].format(names[s]) for s in choosers))
        if read := describe.read_line(view.terms):
            lines.append(f"-# {read}")
    elif choosers != [view.position.turn]:
        lines.append(f"⏳ {names[choosers[0]]} is choosing")
    if fighting := [names[seat] for seat in SEATS if view.fighting_on[seat]]:
        lines.append(f"-# Fighting on until a wound is lost: {listed(fighting)}")
    return "\n".join(lines)
