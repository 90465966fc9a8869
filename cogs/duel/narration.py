"""A duel's events, in words. The same events get the same words, wherever they are shown."""

from collections.abc import Iterable, Sequence

from cogs.duel.describe import told_apart
from cogs.duel.prose.beats import DuelBeat, beats_of
from cogs.duel.prose.sentences import Teller
from cogs.duel.prose.workings import dice_of
from cogs.ui.text import plain
from referee.shapes import Event
from rules.duel import events
from rules.duel.repertoire import specials_of
from rules.duel.state import SEATS, Terms

_PHASES = {"charge": ": {} charges home", "received": ": {} charges, and is received"}


def fighter_names(terms: Terms, players: Sequence[str]) -> tuple[str, str]:
    first, second = told_apart(terms, players)
    return plain(first), plain(second)


def narrate(terms: Terms, names: tuple[str, str], happened: Iterable[Event]) -> list[str]:
    return [line for beat in beats_of(happened) for line in tell(terms, names, beat)]


def tell(terms: Terms, names: tuple[str, str], beat: DuelBeat, with_dice: bool = True) -> list[str]:
    teller = Teller(terms, names, beat)
    lines = [_heading(terms, names, beat.round) if beat.round else "", *teller.story()]
    if with_dice:
        lines += [f"-# {dice}" for event in beat.happened if (dice := dice_of(names, event))]
    return [line for line in (*lines, teller.ending()) if line]


def _heading(terms: Terms, names: tuple[str, str], began: events.RoundBegan) -> str:
    heading = f"**Turn {began.turn}{_PHASES.get(began.phase, '').format(names[began.holder])}**"
    if not terms.has_specials:
        return heading
    chosen = []
    for seat in SEATS:
        attack = plain(specials_of(terms)[began.strikes[seat].attack].name)
        family = f" ({began.read.families[seat].title()})" if began.read else ""
        chosen.append(f"{names[seat]}: **{attack}**{family}")
    return f"{heading}\n-# {' · '.join(chosen)}"
