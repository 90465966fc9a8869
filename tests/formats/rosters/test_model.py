import msgspec

from formats.rosters.model import Roster
from formats.rosters.reader import read
from tests.formats.rosters.writing import old_roster


def test_a_roster_as_release_0_1_stored_it_still_opens():
    [lord] = msgspec.to_builtins(read(old_roster()).characters)
    fields = "name", "fighter", "matched", "left_out", "special_rules", "notes"
    stored = {
        "name": "Old",
        "system": "",
        "skipped": [],
        "characters": [{f: lord[f] for f in fields}],
    }
    [opened] = msgspec.json.decode(msgspec.json.encode(stored), type=Roster).characters
    assert opened.report() == {"Wargear": "Power sword → Power weapon", "Left out": "nothing"}
