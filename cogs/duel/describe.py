"""A fighter's conditions and choices, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.combat.weapons import BARE_HANDS, Weapon
from rules.duel import turns
from rules.duel.changes import BEATS
from rules.duel.game import DuelView
from rules.duel.read import read_of
from rules.duel.recipes import Family, Recipe
from rules.duel.repertoire import specials_of
from rules.duel.specials import SPECIALS
from rules.duel.state import BARE, Cast, Choice, Condition, Move, Shoot, Side, Strike, Terms
from rules.fighters.summary import weapon_profile
from rules.names import count, tally

FAMILY_ICONS: dict[Family, str] = {"might": "⚔️", "trick": "🃏", "guard": "🛡️"}


class Affliction(NamedTuple):
    name: str
    effect: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.effect}" if self.effect else self.name


CONDITIONS: dict[Condition, Affliction] = {
    "stunned": Affliction("stunned", "no action next turn"),
    "burnt-out": Affliction("field burnt out"),
    "cowed": Affliction("cowed", "−1 WS, −2 Ld"),
    "roused": Affliction("roused", "+2 Ld"),
    "winded": Affliction("winded", "−2 WS"),
    "exhausted": Affliction("exhausted", "cannot strike"),
    "shaken": Affliction("shaken", "snap shots only"),
    "reeling": Affliction("stunned", "−1 Attack"),
    "immobilised": Affliction("immobilised"),
    "final-spent": Affliction("final blow used"),
}


def told_apart(terms: Terms, players: Sequence[str]) -> Sequence[str]:
    """The fighters' names, or the players' if both fighters have the same."""
    first, second = (fighter.name for fighter in terms.fighters)
    return players if first == second else (first, second)


def conditions(side: Side) -> list[Affliction]:
    return [words for key, words in CONDITIONS.items() if key in side.conditions]


def family_name(family: Family) -> str:
    return f"{FAMILY_ICONS[family]} {family.title()}"


def read_line(terms: Terms) -> str:
    """The whole of the read, under rules that have one."""
    read = read_of(terms)
    if read is None:
        return ""
    circle = ", ".join(f"{family_name(own)} beats {other.title()}" for own, other in BEATS.items())
    return f"{circle}. Winner: {read.prize}."


def token(choice: Choice) -> str:
    """Names a choice in a control's id."""
    match choice:
        case Move(action):
            return action
        case Shoot(gun):
            return f"shoot.{gun}"
        case Cast(powers):
            return ".".join(["cast", *map(str, powers)])
        case Strike(attack, weapon, gun, fist, jump):
            return f"{'jump' if jump else attack}.{weapon}.{gun}.{int(fist)}"


def label(view: DuelView, seat: int, choice: Choice) -> str:
    if isinstance(choice, Strike):
        return _strike_label(view, seat, choice)
    return full_label(view.terms.fighters[seat].weapons, choice)


def full_label(weapons: Sequence[Weapon], choice: Choice, attacks: Sequence[Recipe] = ()) -> str:
    """For where the other choices are not beside it."""
    match choice:
        case Move(action):
            return {"charge": "Charge", "receive": "Receive", "hold": "Hold fire"}[action]
        case Shoot(gun):
            return f"Shoot {weapons[gun].label}"
        case Cast(powers):
            return "Cast " + " + ".join(tally(weapons[power].label for power in powers))
        case Strike(attack, weapon, _, _, jump):
            several = sum(each.type == "Melee" for each in weapons) > 1 and weapon != BARE
            known = {recipe.key: recipe.name for recipe in attacks}
            known |= {key: special.name for key, special in SPECIALS.items()}
            name = "Jump out" if jump else known.get(attack, attack.title())
            return f"{name} with {weapons[weapon].label}" if several else name


def _strike_label(view: DuelView, seat: int, strike: Strike) -> str:
    weapons = view.terms.fighters[seat].weapons
    peers = [
        other
        for other in view.choices[seat]
        if isinstance(other, Strike) and (other.attack, other.jump) == (strike.attack, strike.jump)
    ]
    details = []
    if strike.weapon != BARE and any(other.weapon != strike.weapon for other in peers):
        details.append(weapons[strike.weapon].label)
    if any(other.gun != strike.gun for other in peers):
        details.append(weapons[strike.gun].label)
    if not strike.fist and any(other.fist for other in peers):
        details.append("no fist")
    name = specials_of(view.terms)[strike.attack].name if view.terms.has_specials else "Attack"
    name = "Jump out" if strike.jump else name
    return f"{name}: {', '.join(details)}" if details else name


def effect(view: DuelView, seat: int, choice: Choice) -> str:
    """What the choice gains and costs, in a line."""
    weapons = view.terms.fighters[seat].weapons
    match choice:
        case Move("charge"):
            if turns.charges_at_once(view.terms, view.position):
                return "Fight at once, with +1 Attack."
            return "+1 Attack next turn. First the foe may shoot or receive."
        case Move("receive"):
            return "Strike at the same moment as the charger, instead of shooting."
        case Move():
            return "Keep your shots."
        case Shoot(gun):
            left = count(view.position.sides[seat].shots, "shot")
            return f"{weapon_profile(weapons[gun])}. {left} left."
        case Cast(powers):
            risk = "A psychic test first; Perils costs a wound."
            return f"{weapon_profile(weapons[powers[0]])}. {risk}" if len(powers) == 1 else risk
        case Strike(jump=True):
            needed = turns.jump_check(view.terms, seat).needed
            return f"On {needed}+ you break away and may shoot. Otherwise, a plain attack."
        case Strike(attack, weapon) if attack == "plain" and not view.terms.has_specials:
            held = BARE_HANDS if weapon == BARE else weapons[weapon]
            return f"All your attacks: {weapon_profile(held)}."
        case Strike(attack):
            return specials_of(view.terms)[attack].summary
