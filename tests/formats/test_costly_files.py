"""Files made to be slow, each read by the command line under a cap on memory and CPU time."""

import gzip
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.formats.rosters.writing import STATS, hero, roster, row, selection, weapon, zipped

resource = pytest.importorskip("resource")

MOST_MEMORY = 512 * 2**20
MOST_SECONDS = 20
"""Of CPU. It stops a runaway, and is not a speed target."""

RECORD = json.loads((Path(__file__).parents[1] / "releases/0.1.0/record.json").read_bytes())
FIGHTER, ROSTER, VERIFY = ["fighter"], ["import"], ["verify"]
PACK = ["odds", "Subject Nine", "Subject Nine", "--pack"]


def attributes(number, start=0):
    return " ".join(f'a{n:x}=""' for n in range(start, start + number))


def xml(body):
    return zipped(f"<roster>{body}</roster>".encode())


def many_files():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(2000):
            archive.writestr(str(number), "")
    return packed.getvalue()


def crowd(*children, rows=""):
    """250 characters that share one list of wargear."""
    rows += "".join(row(f"Hero {n}", STATS) for n in range(250))
    return zipped(roster(selection("Crowd", *children, rows=rows, kind="model")))


def misspelt_pack():
    wargear = [f"bolt{n}" for n in range(25)]
    factions = (f'[[factions]]\nname="F{n}"\nwargear={wargear}\n' for n in range(200))
    return "".join(['name="x"\n', *factions]).replace(", ", ",")


def record(**changes):
    return gzip.compress(json.dumps(RECORD | changes).encode(), 1)


CASES = {
    "dotted key": (FIGHTER, lambda: "a." * 32000 + "a=1", "16 dotted parts"),
    "quoted key": (PACK, lambda: '"=" . ' * 10000 + "a=1", "16 dotted parts"),
    "deep table": (PACK, lambda: "[" + "a." * 32000 + "a]", "16 dotted parts"),
    "open strings": (FIGHTER, lambda: "a=" + '"\\' * 32000, "broken on line 1"),
    "misspelt names": (PACK, misspelt_pack, "There are more"),
    "one huge tag": (ROSTER, lambda: xml(f"<a {attributes(900_000)}/>"), "100 attributes"),
    "attributes": (ROSTER, lambda: xml(f"<a {attributes(99)}/>" * 20_000), "1,000,000 attr"),
    "new names": (
        ROSTER,
        lambda: xml("".join(f"<a {attributes(99, 99 * n)}/>" for n in range(9000))),
        "not a BattleScribe",
    ),
    "xmlns": (ROSTER, lambda: xml("xmlns" * 4_000_000), "does not name"),
    "wide text": (ROSTER, lambda: xml("😀" + "\ra" * 10_000_000), "does not name"),
    "instructions": (ROSTER, lambda: xml("<?a?>" * 4_000_000), "200,000 elements"),
    "zipped files": (ROSTER, many_files, "1,000 files"),
    "shared wargear": (ROSTER, lambda: crowd(*["<selection/>"] * 150_000), "2,000 selections"),
    "shared descriptions": (
        ROSTER,
        lambda: crowd(rows=row("Cape", {f"d{n}": "invul" * 400 for n in range(30)}) * 280),
        "250 characters",
    ),
    "shared weapons": (
        ROSTER,
        lambda: crowd(*(weapon(f"W{n}", "-|+1|3|Melee" + f", Rule {n}" * 150) for n in range(140))),
        "250 characters",
    ),
    "JSON lists": (ROSTER, lambda: zipped(b'{"roster":[' + b"[]," * 6_000_000), "200,000 elem"),
    "JSON numbers": (ROSTER, lambda: zipped(b'{"roster":[' + b"11," * 6_000_000), "1,000,000"),
    "long names": (
        ROSTER,
        lambda: zipped(roster(*[hero("Z", *[selection("é" * 60)] * 100)] * 250)),
        "250 characters",
    ),
    "empty lists": (VERIFY, lambda: gzip.compress(b'{"a":[' + b"[]," * 20_000_000, 1), "parts"),
    "long secret": (VERIFY, lambda: record(secret="ab" * 30_000_000), "1,000 characters"),
    "long salt": (VERIFY, lambda: record(salt="ab" * 1_000_000), "1,000 characters"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
@pytest.mark.parametrize("case", CASES)
def test_a_costly_file_is_answered_within_the_caps(case, tmp_path):
    command, make, words = CASES[case]
    data = make()
    (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
    ran = subprocess.run(
        [sys.executable, "-c", "from cli.main import main; main()", *command, "file"],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
    )
    assert ran.returncode in (0, 2), ran.stderr[-1000:]
    assert words in (ran.stderr or ran.stdout[:200])
