"""From a position and the events that led to it, to a picture's contents and its alt text."""

from collections.abc import Sequence

from cogs.duel import describe
from cogs.duel.prose.beats import DuelBeat, slain_by
from render.duel.figures.bodies import Pose
from render.duel.figures.looks import Look, holding, looks_of
from render.duel.posters import Billing, ResultPoster, VersusPoster
from render.duel.scene import Corner, DuelScene
from rules.duel import events
from rules.duel.repertoire import specials_of
from rules.duel.state import BARE, MELEE_PHASES, SEATS, Duel, Position, Terms
from rules.duel.turns import fresh_side
from rules.fighters.model import Fighter
from rules.names import count
from tactics.duel.odds.solution import Solution

_MOVES: dict[str, tuple[Pose, str]] = {
    "charge": ("charge", "Charge!"),
    "receive": ("guard", "Braced"),
    "hold": ("guard", "Holds fire"),
    "stunned": ("reel", "Turn lost"),
}
_DRAWS = {"both-slain": "Both fall", "stalemate": "Neither can hurt the other"}


def versus(fighters: tuple[Fighter, Fighter], players: Sequence[str]) -> VersusPoster:
    looks = looks_of(fighters)
    first, second = (Billing(looks[seat], fighters[seat].name, players[seat]) for seat in SEATS)
    return VersusPoster((first, second))


def scene(
    terms: Terms,
    position: Position,
    turn: int,
    players: Sequence[str],
    beats: Sequence[DuelBeat],
    solution: Solution | None = None,
) -> DuelScene:
    """`beats` are those that have just happened. It is given no state, and so no secret."""
    corners, is_over = [], not all(side.wounds for side in position.sides)
    chances = solution.chances(position) if solution and not is_over else None
    rounds = [beat.round for beat in beats if beat.round]
    for seat, look in enumerate(looks_of(terms.fighters)):
        side = position.sides[seat]
        dealt, lost = (_lost(beats, target) for target in (1 - seat, seat))
        look, pose, action = _doing(terms, seat, look, beats)
        if not side.wounds:
            pose = "fallen"
        elif lost and not dealt:
            pose = "reel"
        read = beats[-1].round.read if beats and beats[-1].round else None
        corners.append(
            Corner(
                look,
                describe.told_apart(terms, players)[seat],
                players[seat],
                side.wounds,
                fresh_side(terms, seat).wounds,
                pose,
                lost,
                action,
                won_read=read is not None and read.winner == seat,
                conditions=tuple(each.name for each in describe.conditions(side)),
                chance=None if chances is None else round(100 * chances[seat]),
            )
        )
    return DuelScene(
        (corners[0], corners[1]),
        rounds[-1].turn if rounds else turn,
        position.phase in MELEE_PHASES,
        is_rough=solution is not None and not solution.is_exact,
    )


def outcome(duel: Duel, players: Sequence[str], is_agreed_draw: bool = False) -> ResultPoster:
    result, slain = duel.result, slain_by(duel.result)
    winner = result.winner if result else None
    poses: list[Pose] = ["fallen" if seat in slain else "guard" for seat in SEATS]
    if result and winner is not None:
        poses[winner] = "triumph"
        headline, detail = "VICTORY", f"{players[1 - winner]} yields to {players[winner]}"
        if slain:
            unit = "hull point" if duel.terms.fighters[winner].hull else "wound"
            left = count(duel.position.sides[winner].wounds, unit)
            detail = f"{players[winner]} wins on turn {duel.turns}, with {left} left"
    else:
        headline = "DRAW" if result or is_agreed_draw else "NO RESULT"
        how = _DRAWS.get(result.reason, "Both still stand") if result else "Stopped"
        detail = f"{how} on turn {duel.turns}"
    billed = versus(duel.terms.fighters, players).sides
    if winner is not None:  # A victory has no room for both a fighter's name and its player's.
        names = describe.told_apart(duel.terms, players)
        billed = billed[0]._replace(name=names[0]), billed[1]._replace(name=names[1])
    first, second = (billed[seat]._replace(pose=poses[seat]) for seat in SEATS)
    return ResultPoster((first, second), winner, headline, detail)


def alt_text(shown: VersusPoster | DuelScene | ResultPoster) -> str:
    if isinstance(shown, DuelScene):
        return " ".join([f"Turn {shown.turn}.", *map(_corner_text, shown.corners)])
    first, second = (
        side.name if side.name == side.player else f"{side.name} ({side.player})"
        for side in shown.sides
    )
    if isinstance(shown, VersusPoster):
        return f"{first} faces {second}."
    if shown.winner is None:
        return f"{shown.headline.capitalize()}: {first} and {second}. {shown.detail}."
    winner, loser = (second, first) if shown.winner else (first, second)
    return f"Victory for {winner} over {loser}: {shown.detail}."


def _corner_text(corner: Corner) -> str:
    facts = [
        f"{corner.wounds} of {corner.most_wounds} left",
        f"just lost {corner.lost}" if corner.lost else "",
        corner.action,
        "won the read" if corner.won_read else "",
        *corner.conditions,
    ]
    return f"{corner.name}: {', '.join(filter(None, facts))}."


def _lost(beats: Sequence[DuelBeat], seat: int) -> int:
    return sum(each.wounds for beat in beats for each in beat.volleys if each.target == seat)


def _doing(
    terms: Terms, seat: int, look: Look, beats: Sequence[DuelBeat]
) -> tuple[Look, Pose, str]:
    """The fighter's latest deed, with the weapon that it used in hand."""
    weapons = terms.fighters[seat].weapons
    for beat in reversed(beats):
        match beat.happened:
            case [events.RoundBegan(strikes=strikes), *_]:
                strike, special = strikes[seat], specials_of(terms)[strikes[seat].attack]
                for used in (strike.weapon, strike.gun):
                    look = look if used == BARE else holding(look, weapons[used])
                own = [v for v in beat.volleys if v.seat == seat != v.target and not v.free]
                pose: Pose = "strike" if own and special.kind != "defensive" else "guard"
                if any(not volley.melee for volley in own):
                    pose = "shoot"
                return look, pose, special.name if terms.has_specials else ""
            case [events.Moved(actor, action)] if actor == seat:
                return look, *_MOVES[action]
            case [events.JumpTried(actor, roll)] if actor == seat and roll.passed:
                return look, "guard", "Jumps out"
            case [events.Tested(actor, name), *_] if actor == seat:
                return look, "cast", name
            case [events.Struck(actor, _, label), *_] if actor == seat:
                gun = next((each for each in weapons if each.label == label), None)
                return (holding(look, gun) if gun else look), "shoot", label
    return look, "guard", ""
