"""How `hard` fares against the other computers, with the same faction on both sides."""

from statistics import mean

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import CLASSIC, SKIRMISH, Match
from benchmarks.campaigning.ledger import results
from benchmarks.factions import SEED
from benchmarks.measure import at_least, at_most, note
from formats.house_rules.builtin import balanced
from rules.rts.codex import standard

SETTINGS = {
    "original-classic": (standard(), CLASSIC, 10),
    "classic": (balanced().codex, CLASSIC, 10),
    "skirmish": (balanced().codex, SKIRMISH, 10),
}
"""The rules, the ways to play, and the games against `easy` for each faction."""
AGAINST_EASY = 0.7
SLOWEST_TURN_MS = 100


def run(*parts: str) -> None:
    for part in parts or (*SETTINGS, "teams"):
        note(part)
        if part == "teams":
            _in_teams()
        else:
            _alone(part)


def _alone(setting: str) -> None:
    codex, ways, games = SETTINGS[setting]
    names = schedules.factions_of(codex)
    scores = {
        name: schedules.series(codex, ways, [((name, "hard"), (name, "easy"))] * games, SEED)
        for name in names
    }
    at_least("against easy, with its worst faction", min(map(mean, scores.values())), AGAINST_EASY)
    note(f"wins in {games}: " + ", ".join(f"{name} {sum(own):g}" for name, own in scores.items()))
    for rival in ("rush", "turtle"):
        pairs = [((name, "hard"), (name, rival)) for name in names] * (games // 10)
        note(f"against {rival}: {schedules.share(schedules.series(codex, ways, pairs, SEED))}")


def _in_teams() -> None:
    """Two against two in the recommended skirmish, with each faction beside the next."""
    codex = balanced().codex
    names = schedules.factions_of(codex)
    matches = [
        Match(codex, SKIRMISH[0], (one, one, two, two), players * 2, f"{SEED}:{one}", (1, 2, 1, 2))
        for one, two in zip(names, [*names[1:], names[0]], strict=True)
        for players in (("hard", "easy"), ("easy", "hard"))
    ]
    games = results(matches)
    scores = [game.scores[number % 2] for number, game in enumerate(games)]
    at_least("two hard against two easy", mean(scores), AGAINST_EASY)
    note(schedules.share(scores))
    at_most("the slowest turn, in ms", max(game.slowest_ms for game in games), SLOWEST_TURN_MS)
