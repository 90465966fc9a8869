"""The live card of a duel, drawn from a spectator's view so that it cannot hold a secret."""

from cogs.duel import board, narration, odds
from cogs.games import status
from cogs.games.words import name_of
from cogs.ui.card import GOLD, GREEN, PRIMARY, Card, button
from cogs.ui.pages import LAST
from cogs.ui.routes import control
from cogs.ui.text import plain, tail
from referee.game import Game
from referee.kinds.duel.challenges import notes_of
from referee.timing import computers
from rules.duel import events
from rules.duel import game as duel
from rules.duel.state import SEATS

_STORY_LENGTH = 1800
_MORE = "-# Earlier rolls are under History."


def duel_card(game: Game, known: odds.KnownOdds) -> Card:
    view = duel.view(game.duel, None)
    players = [player.name for player in game.players]
    if game.status == "active":
        card = Card(f"### {view.terms.mode.title()} duel · turn {view.turns}", GOLD)
    else:
        card = Card(f"## {status.verdict(game)}", GREEN)
    card.text(*(board.standing(view, seat, players[seat]) for seat in SEATS))
    escaped = [plain(name) for name in players]
    if game.status == "active" and known.solution:
        card.text(odds.chances_line(known.solution, view.position, escaped))
    card.rule()

    names = narration.fighter_names(view.terms, players)
    if story := _last_round(notes_of(game).recent):
        blocks = narration.narrate(view.terms, names, story)
        skipped = [_MORE] if len(story) < len(notes_of(game).recent) else []
        card.text(tail(skipped + blocks, _STORY_LENGTH, _MORE)).rule()

    card.text(_computer_note(game))
    history = button("History", control("history", game.id, LAST))
    if game.status == "active":
        if game.is_playable:
            board.add_controls(card, game.id, view.decision, view, players, game.computers)
        status.add_clock(card, game)
        details = button(
            "Hints" if notes_of(game).hints else "Details", control("duel-details", game.id)
        )
        return card.buttons(details, history, status.more_button(game))
    if known.hindsight:
        odds.add_review(card, game, known.hindsight, known.chart)
    rematch = button("Rematch", control("rematch", game.id), PRIMARY)
    return card.buttons(None if game.rematch else rematch, history)


def _computer_note(game: Game) -> str:
    if (seat := computers.thinker(game)) is not None:
        return f"💭 {name_of(game, seat)} is thinking…"
    if notes_of(game).was_hurried:
        return "-# ⏱️ The computer ran out of time, so its last move may be less than its best."
    return ""


def _last_round(recent: tuple[events.Event, ...]) -> tuple[events.Event, ...]:
    """Everything, unless several rounds were fought unasked: then only the last of them."""
    starts = [i for i, event in enumerate(recent) if isinstance(event, events.RoundBegan)]
    return recent[starts[-1] :] if len(starts) > 1 else recent
