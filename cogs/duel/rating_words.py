"""Why a duel will not count on a ladder."""

from cogs.ui.text import listed, plain
from referee.game import Game
from referee.kinds.duel import challenges
from rules.duel.state import Terms


def unrated_line(game: Game, terms: Terms) -> str:
    """Empty for a rated duel."""
    reason = _reason(game, terms)
    return f"-# Unrated: {reason}." if reason else ""


def _reason(game: Game, terms: Terms) -> str:
    if game.computers:
        return "a computer plays"
    if not terms.in_arena:
        return "honour duels never count on a ladder"
    if challenges.across_classes(terms.fighters, terms.mode):
        return "the weight classes differ"
    unapproved = [plain(fighter.name) for fighter in terms.fighters if fighter.needs_approval]
    if unapproved and not game.fixture:
        return f"no moderator has approved {listed(unapproved)}"
    return "a seat was taken over, or a moderator stepped in" if game.unrated else ""
