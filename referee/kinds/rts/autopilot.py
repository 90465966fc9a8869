"""Letting a player's campaign turns play themselves until something needs a decision."""

from referee.game import Game
from referee.kinds.rts.turns import notes_of
from referee.shapes import Autopilot
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.orders import EndTurn
from tactics.rts import shopping_list

MOST_WISHES = 12
DEFAULT_TURNS, MOST_TURNS = 20, 50


def of(game: Game, seat: int) -> Autopilot:
    if game.status != "active" or seat not in game.people:
        raise Refusal("You are not playing this campaign now.")
    return notes_of(game).autopilots.setdefault(seat, Autopilot())


def wish(game: Game, seat: int, texts: list[str]) -> None:
    pilot, field = of(game, seat), campaign.view(game.campaign, seat).field()
    for text in texts:
        pilot.wishes = shopping_list.with_wish(field, seat, pilot.wishes, text)
        if len(pilot.wishes) > MOST_WISHES:
            raise Refusal(f"The autopilot's list holds {MOST_WISHES} purchases.")
    pilot.had_wishes = bool(pilot.wishes)


def engage(game: Game, seat: int, turns: int) -> None:
    pilot, field = of(game, seat), campaign.view(game.campaign, seat).field()
    pilot.turns, pilot.had_wishes, pilot.stopped = min(turns, MOST_TURNS), bool(pilot.wishes), ""
    pilot.losses, pilot.near = field.world.players[seat].losses, shopping_list.threats(field, seat)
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


def fly(game: Game, seat: int) -> None:
    """Plays the seat's turn, or else stops and notes why."""
    pilot, field = notes_of(game).autopilots[seat], campaign.view(game.campaign, seat).field()
    if field.world.players[seat].losses > pilot.losses:
        pilot.turns, pilot.stopped = 0, "You have taken a loss."
    elif set(shopping_list.threats(field, seat)) - set(pilot.near):
        pilot.turns, pilot.stopped = 0, "An enemy has come near."
    else:
        try:
            orders, pilot.wishes = shopping_list.purchases(field, seat, pilot.wishes)
        except Refusal as refusal:
            pilot.turns, pilot.stopped = 0, str(refusal)
            return
        game.play(seat, EndTurn(tuple(orders)))
        pilot.turns -= 1
        if pilot.had_wishes and not pilot.wishes:
            pilot.turns, pilot.stopped = 0, "Everything on the list is bought."
        elif not pilot.turns:
            pilot.stopped = "It has played all the turns that you gave it."
