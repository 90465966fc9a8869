"""Campaigns that release 0.1.0 played and wrote, with fighting, garrisons, mergers and duels.

`finished` is a record. `in-progress` is a game's secret, snapshot and log, in the middle of a duel,
with a split planned and an autopilot on. Neither is ever edited.
"""

import gzip
import json
from pathlib import Path

import msgspec

from cogs.rts.replay import has_maps
from cogs.rts.report import report
from referee import log, records, replays, snapshots
from referee.game import Game
from referee.kinds import RTS
from referee.seating import Participant, Place
from referee.timing import computers
from rules.rts.events import Attacked, Detached, Duelled, Hindered, Lost, UnitChanged
from tests.cli.running import runner

FOLDER = Path(__file__).parent / "first-edition"


def unzipped(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def in_progress():
    stored = json.loads(unzipped("in-progress.json.gz"))
    snapshot = snapshots.decode(json.dumps(stored["snapshot"]).encode(), "campaign")
    players = [Participant(seat + 1, f"Player {seat}") for seat in range(3)]
    secret = bytes.fromhex(stored["secret"])
    game = Game(
        1,
        "old",
        RTS,
        secret,
        Place(1, 1),
        players,
        0,
        rules_version=snapshot.rules,
        **snapshot.parts(),
    )
    return game, msgspec.convert(stored["entries"], list[log.Entry])


def finished_entries():
    record = records.read(unzipped("finished.json.gz"))
    return record, msgspec.convert(record.entries, list[log.Entry])


def test_a_finished_campaign_is_replayed_by_verify(monkeypatch, capsys):
    result = runner(monkeypatch, capsys)("verify", FOLDER / "finished.json.gz", "--json")
    assert (result.json["ok"], result.json["replayed"]) == (True, True)
    events = [event for entry in finished_entries()[1] for event in entry.events]
    assert {Attacked, Duelled} <= set(map(type, events))
    assert {"garrisoned", "merged"} <= {e.what for e in events if isinstance(e, UnitChanged)}


def test_a_campaign_in_progress_replays_to_the_very_map_that_was_stored():
    game, entries = in_progress()
    assert has_maps(game)
    assert game.campaign.world.duelling
    last = replays.worlds(game.secret, game.log.salt, entries)[-1]
    assert replays.unpack_world(last) == game.campaign.world


def test_a_campaign_in_progress_plays_on_by_its_own_rules_to_a_record_that_verifies():
    game, entries = in_progress()
    assert game.campaign.planned
    while game.status == "active":
        seat = game.waiting[0]
        game.play(seat, RTS.fallback(game, seat))
        computers.play_on(game)
    events = [event for entry in game.new_entries for event in entry.events]
    assert not any(isinstance(event, Lost | Detached | Hindered) for event in events)
    assert all(pilot.stopped for pilot in game.notes.autopilots.values())
    record = records.read(records.write(game, entries + game.new_entries))
    assert records.is_replayable(record)
    assert records.verify(record) > 0


def test_the_report_of_an_old_campaign_names_every_building_that_fell():
    record, entries = finished_entries()
    fell = 0
    for entry in entries:
        text = "\n".join(report(record.players, entry.events, 200))
        for event in entry.events:
            if isinstance(event, UnitChanged) and event.what == "destroyed":
                is_building = not event.who.label.startswith("S")
                assert event.who.label in text or not is_building
                fell += is_building
    assert fell
