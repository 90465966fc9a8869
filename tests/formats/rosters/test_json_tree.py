import json

import pytest

from formats import fighter_upload
from formats.rosters.reader import read
from rules.errors import BadInput
from rules.fighters.catalogue import standard
from tests.formats.rosters.test_editions import SWORD, TENTH
from tests.formats.rosters.writing import as_json, character, hero, roster, tenth_row, zipped

XML = roster(character(tenth_row("Zoë"), SWORD, custom="Ash’s own"), system=TENTH)
SAMPLE = as_json(XML)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_reads_as_its_xml_does_however_it_was_saved(encoding):
    text = as_json(XML, indent=2, ensure_ascii=False).decode().replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(zipped(SAMPLE)) == read(XML)
    assert read(XML).characters[0].name == "Ash’s own"


def test_a_list_pasted_in_a_code_block_is_read():
    for data in (SAMPLE, XML):
        assert fighter_upload.read("message.txt", b"```json\n%b\n```\n" % data, standard()) == read(
            XML
        )


def test_a_list_may_be_wrapped_as_it_is_in_xml():
    tree = json.loads(SAMPLE)
    tree["roster"]["forces"] = {"force": tree["roster"]["forces"]}
    assert read(json.dumps(tree).encode()) == read(XML)


def inside(text):
    return b'{"roster":{"a":%b}}' % text


def keyed(count, start=0):
    return json.dumps(dict.fromkeys(map(str, range(start, start + count)), "")).encode()


REFUSED = {
    "5 MB": lambda: SAMPLE + b" " * 5 * 2**20,
    "20 MB": lambda: zipped(SAMPLE + b" " * 20 * 2**20),
    "64 levels": lambda: inside(b"[" * 64 + b"]" * 64),
    "nested more than": lambda: inside(b"[" * 300_000),
    "200,000 elements": lambda: inside(b"[" + b"{}," * 200_000 + b"{}]"),
    "1,000,000 attributes": lambda: inside(b"[" + b"0," * 1_000_001 + b"0]"),
    "100 attributes": lambda: inside(keyed(101)),
    "not a BattleScribe": lambda: inside(b"[%b]" % b",".join(keyed(99, 99 * n) for n in range(11))),
    "250 characters": lambda: as_json(roster(*[hero()] * 251)),
    "JSON is broken at line 1": lambda: SAMPLE[:-30],
    "is empty": lambda: b"\xef\xbb\xbf\r\n",
    'no "roster"': lambda: b'{"catalogue": {}}',
    "for Other Game": lambda: as_json(roster(system="Other Game")),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_the_limits_and_refusals_are_those_of_xml(reason):
    with pytest.raises(BadInput, match=reason):
        read(REFUSED[reason]())


@pytest.mark.parametrize("cost", [b"NaN", b"1e999", b"9" * 5000, b"-5"])
def test_a_cost_that_is_no_price_skips_the_character(cost):
    found = read(SAMPLE.replace(b'"value": 90', b'"value": ' + cost))
    assert (found.characters, len(found.skipped)) == ((), 1)
