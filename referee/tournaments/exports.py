"""A tournament's results as files. They name people as its card does, with no Discord ids."""

import csv
import io
from collections.abc import Mapping, Sequence

import msgspec

from referee.tournaments import signing_up
from referee.tournaments.model import Tournament
from rules.tournaments import overview, tables

Row = Mapping[str, object]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def files(tournament: Tournament) -> dict[str, bytes]:
    """By name."""
    standings, pairings = _standings(tournament), _pairings(tournament)
    everything = _about(tournament) | {"standings": standings, "pairings": pairings}
    return {
        "standings.csv": _as_csv(standings),
        "results.csv": _as_csv(pairings),
        "tournament.json": msgspec.json.format(msgspec.json.encode(everything)),
    }


def _about(tournament: Tournament) -> dict[str, object]:
    terms, progress = tournament.terms, tournament.progress
    champion = tables.champion(tournament.competition) if tournament.status == "finished" else None
    return {
        "name": tournament.name,
        "status": tournament.status,
        "format": terms.format,
        "game": terms.kind,
        "rules": signing_up.rules_of(tournament).name or "Original",
        "best_of": terms.best_of,
        "seeding": terms.seeding,
        "champion": None if champion is None else tournament.entrants[champion].name,
        "commitment": tournament.commitment,
        "salt": progress.salt,
        "draw": [number + 1 for number in progress.drawn],
        "secret": tournament.secret.hex() if progress.is_revealed else None,
    }


def _standings(tournament: Tournament) -> list[Row]:
    return [
        {
            "place": row.place,
            "name": tournament.entrants[row.entrant].name,
            "seed": row.entrant + 1,
            "fielded": tournament.entrants[row.entrant].registration.fielded,
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
            "points": row.points,
            "strength": row.strength,
            "dropped": row.has_dropped,
        }
        for row in tables.table(tournament.competition)
    ]


def _pairings(tournament: Tournament) -> list[Row]:
    def name(entrant: int | None) -> str | None:
        return None if entrant is None else tournament.entrants[entrant].name

    return [
        {
            "round": shown.name,
            "first": name(pairing.sides[0]),
            "second": name(pairing.sides[1]),
            "winner": name(pairing.winner),
            "decided": pairing.decision.how if pairing.decision else None,
            "first_games": pairing.decision.score[0] if pairing.decision else None,
            "second_games": pairing.decision.score[1] if pairing.decision else None,
            "game_ids": " ".join(tournament.progress.games.get(number, ())),
        }
        for shown in overview.view(tournament.competition).rounds
        for number, pairing, _ in shown.pairings
        if pairing.entrants
    ]


def _as_csv(rows: Sequence[Row]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows([_inert(value) for value in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(value: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    is_formula = isinstance(value, str) and value.startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value
