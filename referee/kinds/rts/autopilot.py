"""Letting a player's campaign turns play themselves until something needs a decision."""

from itertools import groupby

from referee.game import Game
from referee.kinds.rts.turns import notes_of
from referee.log import Entry
from referee.shapes import Autopilot
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.events import Attacked, Dropped, Lost, Rolled, Who
from rules.rts.field import Field
from rules.rts.labels import names_a_squad
from rules.rts.orders import EndTurn
from tactics.rts import race, shopping_list
from tactics.rts.away import looks_after_itself

MOST_WISHES, MOST_PURCHASES = 12, 150
DEFAULT_TURNS, MOST_TURNS = 20, 50


def of(game: Game, seat: int) -> Autopilot:
    if game.status != "active" or seat not in game.people:
        raise Refusal("You are not playing this campaign now.")
    return notes_of(game).autopilots.setdefault(seat, Autopilot())


def wish(game: Game, seat: int, texts: list[str]) -> None:
    pilot, field = of(game, seat), campaign.view(game.campaign, seat).field()
    for text in texts:
        pilot.wishes = shopping_list.with_wish(field, seat, pilot.wishes, text)
        if len(list(groupby(pilot.wishes))) > MOST_WISHES or len(pilot.wishes) > MOST_PURCHASES:
            raise Refusal(
                f"The autopilot's list holds {MOST_WISHES} entries, and {MOST_PURCHASES} purchases."
            )
    pilot.had_wishes = bool(pilot.wishes)


def engage(game: Game, seat: int, turns: int) -> None:
    pilot, field = of(game, seat), campaign.view(game.campaign, seat).field()
    pilot.turns, pilot.had_wishes, pilot.stopped = min(turns, MOST_TURNS), bool(pilot.wishes), ""
    pilot.losses, pilot.near = field.world.players[seat].losses, shopping_list.threats(field, seat)
    pilot.blow, pilot.behind = None, race.deficit(field, seat)
    if seat in game.waiting:
        notes_of(game).last_seen[seat] = game.log.length
    game.card_is_current = True


def disengage(game: Game, seat: int) -> None:
    of(game, seat).turns = 0


def clear(game: Game, seat: int) -> None:
    pilot = of(game, seat)
    pilot.wishes, pilot.had_wishes = [], False


def shown(game: Game, seat: int) -> Autopilot:
    """For looking at, whether or not the seat has ever used it."""
    return notes_of(game).autopilots.get(seat) or Autopilot()


def is_flying(game: Game, seat: int) -> bool:
    pilot = notes_of(game).autopilots.get(seat)
    return pilot is not None and pilot.turns > 0 and game.campaign.world.stage == "orders"


def watch(game: Game, entry: Entry) -> None:
    """Notes who has harmed a seat whose autopilot is on, and stops one whose order was dropped."""
    pilots = notes_of(game).autopilots
    if not (pilots and entry.events):
        return
    foreseen = {squad.label for squad in game.campaign.world.squads if looks_after_itself(squad)}
    for event in entry.events:
        if isinstance(event, Lost | Rolled) and event.who.label in foreseen:
            # Its owner planned for these losses, so long as some of the squad is left.
            if pilot := pilots.get(event.who.seat):
                pilot.losses += _models_lost(event)
        elif isinstance(event, Attacked) and event.target.label not in foreseen:
            pilot = pilots.get(event.target.seat)
            is_siege = event.wounds and not names_a_squad(event.target.label)
            if pilot and pilot.turns and (is_siege or (event.slain and not _was_besieged(pilot))):
                pilot.blow = event.who, event.target
        elif isinstance(event, Dropped) and (pilot := pilots.get(event.seat)):
            if pilot.turns or pilot.stopped:  # The list may have ended on that very purchase.
                pilot.turns, pilot.stopped = 0, "An order was dropped, as the report says."


def fly(game: Game, seat: int) -> None:
    """Plays the seat's turn, or else stops and notes why."""
    pilot, field = notes_of(game).autopilots[seat], campaign.view(game.campaign, seat).field()
    if alarm := _alarm(field, seat, pilot):
        pilot.turns, pilot.stopped = 0, alarm
    else:
        try:
            orders, pilot.wishes = shopping_list.purchases(field, seat, pilot.wishes)
        except Refusal as refusal:
            pilot.turns, pilot.stopped = 0, str(refusal)
            return
        pilot.turns -= 1
        if pilot.had_wishes and not pilot.wishes:
            pilot.turns, pilot.stopped = 0, "Everything on the list is bought."
        elif not pilot.turns:
            pilot.stopped = "It has played all the turns that you gave it."
        game.play(seat, EndTurn(tuple(orders)))


def _alarm(field: Field, seat: int, pilot: Autopilot) -> str:
    blow = f": {_called(pilot.blow[0])} hit {_called(pilot.blow[1])}" if pilot.blow else ""
    if field.world.players[seat].losses > pilot.losses:
        return f"You have taken a loss{blow}."
    if _was_besieged(pilot):
        return f"A building has been damaged{blow}."
    if (behind := race.deficit(field, seat)) > pilot.behind:
        return f"An enemy has scored, and leads you by {behind}."
    newcomers = [each for each in shopping_list.threats(field, seat) if each not in pilot.near]
    if not newcomers:
        return ""
    others = f", and {len(newcomers) - 1} more" if len(newcomers) > 1 else ""
    return f"An enemy has come near: {_called(field.who(field.units[newcomers[0]]))}{others}."


def _models_lost(event: Lost | Rolled) -> int:
    """A model that rises again takes its loss back."""
    if isinstance(event, Lost):
        return event.number
    return -1 if event.reason == "reanimate" and event.passed else 0


def _was_besieged(pilot: Autopilot) -> bool:
    return pilot.blow is not None and not names_a_squad(pilot.blow[1].label)


def _called(who: Who) -> str:
    return f"{who.name} ({who.label})"
