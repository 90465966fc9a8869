"""Each folder here was written by a release, and is never edited. Every later release must pass."""

from formats import fighter_file
from tests.cli.running import runner
from tests.releases.surface import surface


def test_its_files_open(release, monkeypatch, capsys):
    warherald = runner(monkeypatch, capsys)
    assert warherald("verify", release / "record.json").code == 0
    fighter = warherald(
        "fighter", release / "fighter.toml", "--pack", release / "pack.toml", "--json"
    )
    assert fighter.json["problems"] == []
    assert fighter_file.read((release / "fighter.toml").read_bytes()).fighter.points == 151


def test_its_commands_flags_settings_and_controls_are_all_still_there(release):
    promised = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    today = surface()
    # A command may stop requiring an option, but may not start to.
    relaxed = {fact.partition("(")[0] for fact in today if fact.endswith(" requires()")}
    assert [f for f in promised if f not in today and f.partition("(")[0] not in relaxed] == []
