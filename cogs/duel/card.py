"""The live card of a duel, drawn from a spectator's view so that it cannot hold a secret."""

from typing import NamedTuple

from cogs.duel import board, narration, odds
from cogs.duel.match_words import match_line
from cogs.duel.pictures import staging
from cogs.duel.pictures.drawing import DuelPicture, add_picture
from cogs.duel.prose.beats import beats_of
from cogs.duel.rating_words import unrated_line
from cogs.duel.table_words import carried_back
from cogs.games import status
from cogs.games.words import name_of, rules_name
from cogs.ui.card import GOLD, GREEN, PRIMARY, Card, button
from cogs.ui.pages import LAST
from cogs.ui.routes import control
from cogs.ui.text import plain, tail
from referee.game import Game
from referee.kinds.duel.challenges import notes_of
from referee.timing import computers
from render.duel.scene import DuelScene
from rules.duel import events
from rules.duel import game as duel
from rules.duel.state import SEATS
from tactics.duel.odds.solution import Solution

_STORY_LENGTH = 1800
_MORE = "-# Earlier rolls are under History."


class PreparedDuel(NamedTuple):
    picture: DuelPicture | None = None
    solution: Solution | None = None
    has_review: bool = False


def duel_card(game: Game, prepared: PreparedDuel) -> Card:
    view = duel.view(game.duel, None)
    players, is_live = [player.name for player in game.players], game.status == "active"
    terms = f"{view.terms.mode.title()} duel · {rules_name(game)}"
    if is_live:
        card = Card(_live_heading(game, terms), GOLD)
    else:
        card = Card(f"## {status.verdict(game)}\n-# {terms}", GREEN)
    card.text(match_line(game))
    add_picture(card, prepared.picture)
    if story := _story(game, players):
        card.text(story).rule()
    standings = [board.standing(view, seat, players[seat]) for seat in SEATS]
    if prepared.picture:  # It says the same, only larger.
        standings = [f"-# {line}" for line in standings]
    if is_live and prepared.solution:
        escaped = [plain(name) for name in players]
        standings.append(odds.chances_line(prepared.solution, view.position, escaped))
    if not is_live and view.terms.mode == "honour" and not notes_of(game).match:
        standings = [carried_back(game.duel, players)]
    card.text(*standings).text(_computer_note(game))

    history = button("History", control("history", game.id, LAST))
    if not is_live:
        card.text(unrated_line(game, view.terms))
        rematch = button("Rematch", control("rematch", game.id), PRIMARY)
        return card.buttons(
            None if game.rematch or game.fixture else rematch,
            button("Review", control("duel-review", game.id)) if prepared.has_review else None,
            history,
        )
    if game.is_playable:
        board.add_controls(card, game.id, view.decision, view, players, game.computers)
    status.add_clock(card, game)
    details = button(
        "Hints" if notes_of(game).hints else "Details", control("duel-details", game.id)
    )
    plan = button("Battle plan", control("duel-plan", game.id))
    return card.buttons(plan, details, history, status.more_button(game))


def live_scene(game: Game, solution: Solution | None) -> DuelScene:
    state, players = game.duel, [player.name for player in game.players]
    beats = beats_of(_last_round(notes_of(game).recent))
    return staging.scene(state.terms, state.position, state.turns, players, beats, solution)


def _live_heading(game: Game, terms: str) -> str:
    """The picture and the story are of the last round, which may belong to an earlier turn."""
    turn, rounds = game.duel.turns, reversed(notes_of(game).recent)
    fought = next((each.turn for each in rounds if isinstance(each, events.RoundBegan)), turn)
    if fought == turn:
        return f"**{terms} · turn {turn}**"
    return f"**{terms} · now turn {turn}**\nWhat just happened, in turn {fought}:"


def _story(game: Game, players: list[str]) -> str:
    terms, recent = game.duel.terms, notes_of(game).recent
    shown = _last_round(recent)
    blocks = narration.narrate(terms, narration.fighter_names(terms, players), shown)
    return tail([_MORE, *blocks] if len(shown) < len(recent) else blocks, _STORY_LENGTH, _MORE)


def _computer_note(game: Game) -> str:
    if (seat := computers.thinker(game)) is not None:
        return f"💭 {name_of(game, seat)} is thinking…"
    if notes_of(game).was_hurried:
        return "-# ⏱️ To save you waiting, the computer made a quick move: maybe less than its best."
    return ""


def _last_round(recent: tuple[events.Event, ...]) -> tuple[events.Event, ...]:
    """Everything, unless several rounds were fought unasked: then only the last of them."""
    starts = [i for i, event in enumerate(recent) if isinstance(event, events.RoundBegan)]
    return recent[starts[-1] :] if len(starts) > 1 else recent
