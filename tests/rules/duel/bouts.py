"""Plain fighters, and a duel that is played with scripted dice.

A script is a string of faces; its spaces are only for the reader. Each volley rolls to hit, parry,
wound, save and shrug, in that order, with a re-roll straight after its die. Of two volleys that
land together, the turn-holder's is rolled first. Seat 0 is called A, and seat 1 B.
"""

from contextlib import contextmanager

from msgspec import UNSET
from msgspec.structs import replace

from rules.combat.checks import AUTOMATIC, NEVER
from rules.combat.profile import Hull, Profile
from rules.duel import game, turns
from rules.duel.events import Struck
from rules.duel.state import Duel, Position, Strike, Terms
from rules.fighters.assembly import assemble
from rules.fighters.catalogue import Base, Catalogue, standard
from rules.fighters.model import Build, Extra
from tests.dice import Script

AVERAGE = Profile(ws=4, bs=4, s=4, t=4, w=5, i=4, a=1, ld=8)


def fighter(*gear, upgrades=(), rules=(), weight="plasteel", body="infantry", **traits):
    """Hits its like on 4+ (3+ with a gun), wounds it on 4+ and has no save, until told otherwise.

    Its gear is issued, so that any armoury's will do.
    """
    profile = replace(
        AVERAGE, **{k: traits.pop(k) for k in AVERAGE.__struct_fields__ & traits.keys()}
    )
    base = Base("Duellist", "Nobody", 0, body, profile, issued=gear, **traits)
    build = Build("Duellist", base.name, upgrades=tuple(upgrades), rules=tuple(map(Extra, rules)))
    return replace(assemble(build, Catalogue((base,), standard().items)), weight=weight)


def dummy(*gear, **traits):
    """A fighter that never strikes, and so rolls only to defend itself."""
    return fighter(*gear, **{"a": 0} | traits)


def walker(*gear, **traits):
    usual = {"t": 0, "ld": 10, "a": 0, "hull": Hull(front=12, side=11, rear=10)}
    return fighter(*gear, body="walker", weight=None, **usual | traits)


@contextmanager
def scripted(faces):
    dice = Script(*(int(face) for face in faces.replace(" ", "")))
    yield dice
    assert not dice.left, "fewer dice were rolled than the test scripted"


class Bout:
    """A duel set down in any position; by default, in the middle of a melee on A's turn."""

    def __init__(self, a=None, b=None, mode="honour", phase="engaged", *, turn=0, **given):
        pair, changes = (a or fighter(), b or dummy()), given.pop("changes", UNSET)
        terms = Terms(pair, mode, given.pop("stun", True), changes=changes)
        fought = given.pop("fought", phase == "engaged")
        sides = [
            replace(side, **{field: pair[seat] for field, pair in given.items()})
            for seat, side in enumerate(turns.opening(terms, turn).sides)
        ]
        self.duel = Duel(terms, Position(tuple(sides), turn, phase, fought=fought))
        self.events = []

    @classmethod
    def start(cls, a, b, mode="epic", faces=""):
        bout = cls(a, b, mode)
        with scripted(faces) as dice:
            bout.duel, bout.events = game.start(bout.duel.terms, dice)
        return bout

    def order(self, seat, order, faces=""):
        with scripted(faces) as dice:
            self.duel, self.events = game.apply(self.duel, seat, order, dice)
        return self

    def act(self, order, faces=""):
        return self.order(self.duel.position.turn, order, faces)

    def round(self, faces, a="plain", b="plain"):
        """Each choice is a Strike, the key of an attack, or "jump"."""
        picks = self.strike(0, a), self.strike(1, b)
        *early, last = game.waiting(self.duel) or (0,)
        for seat in early:
            self.order(seat, picks[seat])
        return self.order(last, picks[last], faces)

    def strike(self, seat, choice):
        return choice if isinstance(choice, Strike) else self.offered(seat)[choice]

    def offered(self, seat=0):
        """The first Strike on offer under each name."""
        return {"jump" if s.jump else s.attack: s for s in reversed(self.legal(seat))}

    def legal(self, seat=0):
        return game.legal(self.duel, seat)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def volleys(self):
        """What the last order rolled, such as "A: 3 hit 4+, 2 wound 5+; B: 1 hit 3+"."""
        return "; ".join(
            f"{'AB'[event.seat]}: {', '.join(filter(None, map(_told, event.rolls)))}"
            for event in self.all(Struck)
        )

    @property
    def wounds(self):
        return tuple(side.wounds for side in self.duel.position.sides)

    @property
    def shots(self):
        return tuple(side.shots for side in self.duel.position.sides)

    @property
    def now(self):
        return "AB"[self.duel.position.turn], self.duel.position.phase


def charge(a=None, b=None, **given):
    return Bout(a, b, phase="charge", **given)


def arena(a=None, b=None, phase="engaged", **given):
    """In epic mode, where a round of melee always waits for somebody's choice."""
    return Bout(a, b, "epic", phase, **given)


def apart(a, b=None, **given):
    """B has a pistol by default, so that the duel waits for it once A has acted."""
    return arena(a, b or dummy("Bolt pistol"), "apart", **given)


def _told(roll):
    if roll.needed == NEVER and roll.purpose != "pierce":
        return "" if roll.purpose == "save" else f"no {roll.purpose}"
    if roll.needed == AUTOMATIC and not roll.dice:
        return f"{roll.passed} {roll.purpose} auto"
    return f"{len(roll.dice)} {roll.purpose} {roll.needed}+"
