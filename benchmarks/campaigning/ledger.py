"""Playing many games, with each result written down at once so that a stopped run carries on."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from hashlib import sha256
from pathlib import Path

from msgspec import Struct, json

from benchmarks.campaigning.games import Match, Played, played

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "games"
_SOURCES = (
    "rules/combat/**/*.py",
    "rules/duel/**/*.py",
    "rules/rts/**/*.py",
    "rules/dice.py",
    "tactics/duel/**/*.py",
    "tactics/rts/computers/**/*.py",
    "benchmarks/campaigning/games.py",
)
"""What decides a game, besides its match."""


class _Row(Struct):
    key: str
    seed: str
    factions: tuple[str, ...]
    players: tuple[str, ...]
    result: Played


def results(matches: Sequence[Match]) -> list[Played]:
    """In the same order. Only those that this code has never played are played."""
    keys, known = [_key(match) for match in matches], _known()
    new = {key: match for key, match in zip(keys, matches, strict=True) if key not in known}
    with _path().open("ab", buffering=0) as file:
        for (key, match), result in zip(new.items(), _play(list(new.values())), strict=True):
            known[key] = result
            row = _Row(key, match.seed, match.factions, match.players, result)
            file.write(json.encode(row) + b"\n")
    return [known[key] for key in keys]


def _play(matches: list[Match]) -> Iterator[Played]:
    workers = int(os.environ.get("BENCHMARK_PROCESSES") or os.cpu_count() or 1)
    return map(played, matches) if workers == 1 else _pool(workers).map(played, matches)


@cache
def _pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers)


def _key(match: Match) -> str:
    return sha256(json.encode(match)).hexdigest()[:20]


@cache
def _known() -> dict[str, Played]:
    rows = json.Decoder(_Row).decode_lines(_path().read_bytes()) if _path().exists() else []
    return {row.key: row.result for row in rows}


@cache
def _path() -> Path:
    code = b"".join(path.read_bytes() for each in _SOURCES for path in sorted(ROOT.glob(each)))
    FOLDER.mkdir(parents=True, exist_ok=True)
    return FOLDER / f"{sha256(code).hexdigest()[:12]}.jsonl"
