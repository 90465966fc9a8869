"""The read: each attack is of a family, and each family beats one other."""

from rules.duel.changes import BEATS, Read
from rules.duel.events import ReadOutcome
from rules.duel.recipes import Family
from rules.duel.repertoire import specials_of
from rules.duel.state import Strike, Terms


def read_of(terms: Terms) -> Read | None:
    """None under rules that have no read, and in a mode with no special attacks."""
    return terms.changed.read if terms.has_specials else None


def family_of(terms: Terms, strike: Strike) -> Family | None:
    """None if there is no read. A jump that fails is a plain attack."""
    return specials_of(terms)[strike.attack].family if read_of(terms) else None


def outcome_of(terms: Terms, strikes: tuple[Strike, Strike]) -> ReadOutcome | None:
    read = read_of(terms)
    if not read:
        return None
    first, second = (specials_of(terms)[strike.attack].family for strike in strikes)
    if first == second:
        return ReadOutcome((first, second))
    return ReadOutcome((first, second), 0 if BEATS[first] == second else 1, read)
