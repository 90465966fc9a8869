"""Where a match stands."""

from cogs.games.words import name_of
from referee.game import Game
from referee.kinds.duel import matches


def match_line(game: Game) -> str:
    """Empty for a duel that is no part of one."""
    score = matches.score(game)
    if score is None:
        return ""
    if not game.played:
        return f"🏅 **A match: best of {score.best_of}.** Resigning gives up all of it."
    tally = f"{name_of(game, 0)} {score.wins[0]}–{score.wins[1]} {name_of(game, 1)}"
    if score.winner is not None:
        return f"🏅 **{name_of(game, score.winner)} wins the match.** {tally}"
    if score.is_over:
        return f"🏅 **The match ends with no winner.** {tally}"
    following = " · the next has begun" if game.rematch else ""
    return f"🏅 Duel {score.number} of {score.best_of} · {tally}{following}"
