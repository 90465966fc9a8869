import os
import random
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

import diskcache
import pytest
from msgspec.structs import replace

from referee.config import Settings
from referee.workers import solution_shelf
from referee.workers.limited_process import LimitedProcess
from referee.workers.solution_shelf import SolutionShelf
from referee.workers.solver import SolverQueue
from rules.duel.state import Terms
from tests.process.bot_process import ROOT
from tests.tactics.duel.armed import armed

TERMS = Terms((armed(w=2), armed(w=1)), "arena")


@pytest.fixture
def solves(monkeypatch, errors):
    """Each solve, which is done on the spot."""
    done = []

    def submit(_, work, *arguments):
        done.append(arguments)
        future = Future()
        future.set_result(work(*arguments))
        return future

    monkeypatch.setattr(LimitedProcess, "submit", submit)
    return done


async def after_a_restart(folder, terms=TERMS):
    with closing(SolverQueue(folder)) as solver:
        return (await solver.solve(1, terms)).opening()


async def test_a_pair_is_solved_once_whatever_its_names(tmp_path, solves):
    renamed = replace(TERMS, fighters=(replace(TERMS.fighters[0], name="Other"), TERMS.fighters[1]))
    assert await after_a_restart(tmp_path) == await after_a_restart(tmp_path, renamed)
    assert len(solves) == 1
    await after_a_restart(tmp_path, replace(TERMS, stun=not TERMS.stun))
    assert len(solves) == 2


@pytest.mark.parametrize("version", ["rules.VERSION", "tactics.duel.odds.solution.SOLVER_VERSION"])
def test_other_rules_or_another_solver_do_not_find_it(tmp_path, monkeypatch, version):
    with closing(SolutionShelf(tmp_path)) as shelf:
        shelf.put(TERMS, b"kept")
        assert shelf.get(TERMS) == b"kept"
        monkeypatch.setattr(version, 999)
        assert shelf.get(TERMS) is None


async def test_a_damaged_solution_is_replaced(tmp_path, solves):
    odds = await after_a_restart(tmp_path)
    with diskcache.Cache(tmp_path) as cache:
        [key] = cache
        cache[key] = cache[key][:100]
    assert await after_a_restart(tmp_path) == await after_a_restart(tmp_path) == odds
    assert len(solves) == 2


@pytest.mark.parametrize("spoilt", ["shelf", "shelf/cache.db"])
async def test_a_folder_that_cannot_be_used_costs_only_time(tmp_path, solves, caplog, spoilt):
    (tmp_path / spoilt).parent.mkdir(exist_ok=True)
    (tmp_path / spoilt).write_text("neither a folder nor a database" * 100)
    assert await after_a_restart(tmp_path / "shelf") == await after_a_restart(None)
    assert caplog.text.count("Odds cannot be kept") == 1


class Trap:
    def __reduce__(self):
        return os.mkdir, ("sprung",)


def test_nothing_on_the_shelf_is_unpickled(tmp_path):
    with closing(SolutionShelf(tmp_path)) as shelf, diskcache.Cache(tmp_path) as cache:
        shelf.put(TERMS, b"kept")
        [key] = cache
        cache[key] = Trap()
        assert shelf.get(TERMS) is None
    assert not Path("sprung").exists()


def test_the_shelf_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(solution_shelf, "MOST_BYTES", 2**20)
    pairs = [Terms((armed(w=1), replace(armed(w=1), name=str(n))), "arena") for n in range(44)]
    with closing(SolutionShelf(tmp_path)) as shelf:
        for terms in pairs:
            shelf.put(terms, random.randbytes(50_000))
        assert (shelf.get(pairs[0]), len(shelf.get(pairs[-1]))) == (None, 50_000)
    assert sum(file.stat().st_size for file in tmp_path.rglob("*.val")) <= 2**20


def test_solutions_are_kept_beside_a_sqlite_database_unless_the_host_says(monkeypatch):
    assert Settings(solutions_dir="mine").solutions_folder(Path("a.db")) == Path("mine")
    monkeypatch.delenv("SOLUTIONS_DIR")
    assert Settings().solutions_folder(Path("data/a.db")) == Path("data/a.db-solutions")


def test_the_solvers_process_loads_neither_discord_nor_the_database():
    code = "import sys, cli.main, referee.workers.solving, referee.workers.limited_process\n"
    code += "print({'discord', 'sqlalchemy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
