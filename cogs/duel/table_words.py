"""An honour duel as part of a game on a real table: how it opens, and what to carry back (H10)."""

from collections.abc import Sequence

from cogs.duel.narration import fighter_names
from cogs.ui.text import listed, plain
from rules.duel.state import SEATS, Duel, Terms
from rules.fighters.model import Fighter
from rules.names import count, tally


def wounds(fighter: Fighter, number: int) -> str:
    return count(number, "hull point" if fighter.hull else "wound")


def on_the_model(fighter: Fighter, left: int) -> str:
    """The wounds left on the model for which it starts with `left`. Empty if they are the same."""
    if not _is_converted(fighter):
        return ""
    whole, least = fighter.datasheet_wounds, 1 if left == 1 else fighter.on_the_model(left)
    most = min(whole, fighter.on_the_model(left + 1) - 1)
    span = str(least) if least == most else f"{least}–{most}"
    return f"{span} of {whole} left on the model"


def opening_line(terms: Terms, players: Sequence[str]) -> str:
    if terms.mode != "honour":
        return ""
    names = fighter_names(terms, players)
    lost, charger = terms.opens_with.wounds_lost, terms.opens_with.charger
    facts = ["Neither charges." if charger is None else f"{names[charger]} charges."]
    facts += [
        f"{names[seat]} starts on {fighter.profile.w - lost[seat]} of "
        f"{wounds(fighter, fighter.profile.w)}."
        for seat, fighter in enumerate(terms.fighters)
        if lost[seat]
    ]
    scales = [
        f"-# {names[seat]}'s datasheet has W{fighter.datasheet_wounds}, which is "
        f"{fighter.profile.w} in a duel. This start is for "
        f"{on_the_model(fighter, fighter.profile.w - lost[seat])}."
        for seat, fighter in enumerate(terms.fighters)
        if _is_converted(fighter)
    ]
    return "\n".join([f"🎲 **{' '.join(facts)}**", *scales])


def carried_back(duel: Duel, players: Sequence[str]) -> str:
    """What each model has suffered since the duel began."""
    names = fighter_names(duel.terms, players)
    return "\n".join(["🎲 **Back at the table**", *(_fate(duel, s, names[s]) for s in SEATS)])


def _fate(duel: Duel, seat: int, name: str) -> str:
    fighter, side = duel.terms.fighters[seat], duel.position.sides[seat]
    lost = fighter.profile.w - duel.terms.opens_with.wounds_lost[seat] - side.wounds
    harm = f"lost {wounds(fighter, lost)}" if lost else "lost nothing"
    if not side.wounds:
        return f"- {name} {harm}: remove the model."
    damage = ["immobilised"] if "immobilised" in side.conditions else []
    damage += [f"without {plain(w)}" for w in tally(fighter.weapons[i].label for i in side.lost)]
    lasting = f" It is {listed(damage)}." if damage else ""
    if _is_converted(fighter):
        more = fighter.on_the_model(side.wounds + lost) - fighter.on_the_model(side.wounds)
        mark = f"mark **{count(more, 'more wound')}** on the model" if lost else "mark nothing"
        return f"- {name} {harm} in the duel: {mark}."
    return f"- {name} {harm}, and has {side.wounds} of {fighter.profile.w} left.{lasting}"


def _is_converted(fighter: Fighter) -> bool:
    return fighter.datasheet_wounds > fighter.profile.w
