import io
import sys
import zipfile

import discord
import pytest

from tests.cogs.fighters.runaways import die, never_finish, take_a_gigabyte
from tests.cogs.fighters.test_fighters import ALDRIC, bring
from tests.formats.rosters.writing import hero, roster, zipped
from tests.formats.test_house_rules import EXAMPLE

PNG = b"\x89PNG\r\n\x1a\n" + bytes(100)


def word_document():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"):
            archive.writestr(name, "<a/>")
    return packed.getvalue()


OTHER_KINDS = [
    ("photo.png", PNG + bytes(6 * 2**20), "a PNG picture"),
    ("photo.png", PNG + bytes(100_000), "a PNG picture"),
    ("renamed.toml", PNG, "a PNG picture"),
    ("list.pdf", b"%PDF-1.7\n1 0 obj", "a PDF file"),
    ("list.docx", word_document(), "a Word document"),
    ("list.toml", b"{\\rtf1\\ansi name = 1}", "a rich text (RTF) document"),
    ("list.json", b'{"name": "Aldric"}', "JSON"),
    ("list.txt", b"Bring snacks on Friday\n", "text with no lines like name"),
]


async def test_a_file_of_another_kind_is_told_so(server):
    for filename, data, kind in OTHER_KINDS:
        admin = server.join("admin", manage_guild=True)
        for command in ("fighter import", "house-rules upload"):
            assert f"That is {kind}" in (await admin.slash(command, file=(filename, data))).text
    assert "a pack of house rules, not a fighter" in (await bring(admin, EXAMPLE)).text
    for data, kind in ((ALDRIC, "a fighter file"), (zipped(roster()), "a BattleScribe roster")):
        answer = await admin.slash("house-rules upload", file=("file", data))
        assert f"{kind}, not a pack" in answer.text


async def test_files_pasted_with_their_markdown_fence_are_read(server):
    admin = server.join("admin", manage_guild=True)
    fighter, pack = (("message.txt", b"```toml\n%b\n```" % each) for each in (ALDRIC, EXAMPLE))
    assert "Imported." in (await admin.slash("fighter import", file=fighter)).text
    await admin.press(await admin.slash("house-rules upload", file=pack), "Confirm")
    assert (await admin.slash("house-rules download")).file().strip() == EXAMPLE.strip()


async def test_a_long_dotted_key_is_refused(alice):
    assert "16 dotted parts" in (await bring(alice, b"a." * 32000 + b"a=1")).text


@pytest.mark.parametrize("reader", [never_finish, take_a_gigabyte, die])
async def test_a_reader_that_runs_away_costs_only_that_upload(alice, monkeypatch, reader):
    if reader is take_a_gigabyte and sys.platform != "linux":
        pytest.skip("only Linux enforces the memory cap")
    with monkeypatch.context() as patch:
        patch.setattr("formats.fighter_upload.read", reader)
        if reader is never_finish:
            patch.setattr("referee.workers.upload_reader.LONGEST_READ", 0.2)
        assert "too much time or memory" in (await bring(alice)).text
    assert "Imported." in (await bring(alice)).text


async def test_discord_is_asked_to_wait_for_a_large_upload(alice, monkeypatch):
    monkeypatch.setattr("cogs.ui.reply.PATIENCE", 3600)
    deferrals, defer = [], discord.InteractionResponse.defer

    async def noted(response, **options):
        deferrals.append(options)
        await defer(response, **options)

    monkeypatch.setattr(discord.InteractionResponse, "defer", noted)
    answer = await alice.slash("fighter import", file=("a.ros", roster(hero()) + b" " * 2**20))
    assert deferrals == [{"ephemeral": True, "thinking": True}]
    assert "1 character to import" in answer.text


async def test_lists_too_long_for_a_message_come_whole_in_a_file(alice):
    odd = roster(*(hero(f"Odd {n}", A="D6") for n in range(12)))
    assert b"Odd 11" in (await alice.slash("fighter import", file=("a.ros", odd))).file()
    wargear = str([f"{'Unknown thing ' * 2}{n}" for n in range(40)]).encode()
    answer = await bring(alice, ALDRIC + b"upgrades = " + wargear)
    assert b"thing 39" in answer.file()
