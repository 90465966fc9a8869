"""What the referee needs to know of campaigns."""

from referee.game import Fielded, Game, Kind, SeatedDuel, Solved
from referee.kinds.rts import autopilot, lobbies, lobby_teams
from referee.kinds.rts.turns import notes_of
from referee.lobbies import RtsLobby
from referee.log import Entry
from referee.shapes import Order as AnyOrder
from referee.shapes import RtsNotes
from rules.duel.state import FightOn, Strike
from rules.duel.state import Order as DuelOrder
from rules.errors import Refusal
from rules.rts import game as rts
from rules.rts.events import RoundOrdered, TurnBegan
from rules.rts.orders import EndTurn, Fight, Order, Planned, Reopen, StandingAnswer, Undo
from rules.rts.planning import planned_by
from rules.rts.state import Setup
from tactics.rts.computers import COMMANDERS, choose_mine


class RtsKind(Kind):
    name = "campaign"
    rules = rts
    setup_type, order_type, notes_type = Setup, Order, RtsNotes
    how_to_start = "/rts new"
    stand_in = "easy"
    is_slow = True

    def awaited_in_lobby(self, game: Game) -> tuple[int, ...]:
        has_guests = sum(player.user_id is not None for player in game.players) > 1
        return (lobbies.HOST,) if has_guests or game.computers else ()

    def leave_lobby(self, game: Game, seat: int) -> None:
        lobbies.leave(game, seat)

    def teams_in_lobby(self, game: Game) -> tuple[int, ...]:
        return lobby_teams.by_seat(game, game.lobby) if isinstance(game.lobby, RtsLobby) else ()

    def ladder(self, game: Game) -> str | None:
        return "balanced-campaign" if notes_of(game).rules == "balanced" else "campaign"

    def fielded(self, game: Game, seat: int) -> Fielded:
        army = game.campaign.setup.armies[seat]
        return Fielded(f"{army.chapter}, {army.faction}" if army.chapter else army.faction)

    def plays_itself(self, game: Game, seat: int) -> bool:
        return seat in game.computers or autopilot.is_flying(game, seat)

    def play_for(self, game: Game, seat: int, solved: Solved) -> None:
        if level := game.computers.get(seat):
            game.play(seat, COMMANDERS[level](rts.view(game.campaign, seat), game.computer_dice()))
        else:
            autopilot.fly(game, seat)

    def fallback(self, game: Game, seat: int) -> AnyOrder:
        if game.campaign.world.stage == "mines":
            return choose_mine(rts.view(game.campaign, seat), game.computer_dice())
        return super().fallback(game, seat)

    def calls_together(self, game: Game) -> bool:
        return game.campaign.setup.together

    def left_waiting(self, game: Game) -> tuple[int, ...]:
        """Whoever ended a round early is looking at a private panel, which cannot be updated."""
        events = (event for entry in game.new_entries for event in entry.events)
        has_begun = any(isinstance(event, TurnBegan) and event.turn > 1 for event in events)
        if not (game.campaign.setup.together and has_begun):
            return ()
        return tuple(seat for seat in game.people if seat != game.actor)

    def movers(self, game: Game) -> set[int]:
        """Ending a turn is playing on, even ahead of its time. Planning one never is."""
        entries = game.new_entries
        active = {e.seat for e in entries if not isinstance(e.order, Planned | Undo | Reopen)}
        enders = {e.seat for e in entries if isinstance(e.order, EndTurn) and e.seat is not None}
        return enders | (super().movers(game) & active)

    def take_note(self, game: Game, entry: Entry) -> None:
        notes = notes_of(game)
        if entry.events:
            notes.news_until = game.log.length
        if any(isinstance(event, RoundOrdered) for event in entry.events):
            notes.resolved_at = game.log.length - 1
        autopilot.watch(game, entry)

    def forget_seat(self, game: Game, seat: int) -> None:
        """By ordinary orders, so that the log still replays."""
        notes_of(game).autopilots.pop(seat, None)
        notes_of(game).waved_through.pop(seat, None)
        notes_of(game).command_starts.pop(seat, None)
        if game.status != "active" or seat not in rts.playing(game.campaign):
            return
        if game.campaign.world.players[seat].ready:
            game.play(seat, Reopen())
        for _ in planned_by(game.campaign, seat):
            game.play(seat, Undo())
        if game.campaign.world.players[seat].standing_answer is not None:
            game.play(seat, StandingAnswer(None))

    def duel_in(self, game: Game, seat: int | None) -> SeatedDuel:
        seen = rts.view(game.campaign, seat)
        if seen.duel is None:
            raise Refusal("That duel is over.")
        side = seen.duel_seats.index(seat) if seat in seen.duel_seats else None
        return SeatedDuel(seen.duel, side, seen.duel_seats)

    def fight(self, game: Game, seat: int, order: DuelOrder) -> None:
        if not isinstance(order, Strike | FightOn):
            raise Refusal("A duel on the battlefield is fought only in melee.")
        game.play(seat, Fight(order))


RTS = RtsKind()
