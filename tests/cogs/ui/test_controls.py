"""A control does what its message shows."""

from cogs.games import mirrors
from cogs.ui import reply
from rules.duel.choices import choices
from rules.duel.state import Shoot
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import against_the_computer, start_duel
from tests.cogs.fighters.test_fighters import bring

UPDATE, THINKING = 7, 5


def answers(server, since):
    """The kind of each first answer to an interaction."""
    requests = server.env.http_requests[since:]
    return [each.json["type"] for each in requests if each.path.endswith("/callback")]


async def test_a_menu_is_reset_after_a_refusal_and_its_card_is_unchanged(server, bob):
    card = await start_duel(server, mode="honour")
    before, since = card.parts, len(server.env.http_requests)
    assert "opponent's menu" in (await bob.pick(card, "alice", "Parry")).text
    assert (answers(server, since), card.parts) == ([UPDATE], before)


async def test_a_form_has_a_new_id_each_time_and_resets_its_menu(server, alice):
    panel = await alice.slash("fighter create")
    await alice.press(panel, "Names")
    ids = set()
    for _ in range(2):
        await alice.pick(panel, "Rename", "The fighter")
        ids.add(alice.last.modal["custom_id"])
        assert server.env.http_requests[-1].path.endswith("@original")
    await alice.fill_in(name="Renamed")
    assert (len(ids), "Renamed" in panel.text) == (2, True)


async def test_every_one_of_hundreds_of_choices_can_be_reached(server, alice, monkeypatch):
    monkeypatch.setattr("cogs.duel.controls._MOST_MENUS", 1)
    monkeypatch.setattr("cogs.ui.routes._MENUS_AT_ONCE", 1)
    wargear = ["Close combat weapon", "Power weapon", "Power fist", "Bolt pistol", "Plasma pistol"]
    await bring(alice, f'name = "A"\nbase = "Commander"\nupgrades = "fist"\n{wargear=}'.encode())
    card = await start_duel(server, mode="honour", fighter="A", hints=False)
    page, seen = await alice.press(card, "Details"), {}
    while (labels := list(options := page.options("")))[-1].endswith("more…"):
        seen |= {label: options[label] for label in labels[:-1]}
        page = await alice.pick(page, "", labels[-1])
    game = await server.game()
    assert len(seen | options) == len(game.kind.duel_in(game, 0).view.choices[0]) > 50
    await alice.pick(page, "", labels[-1])
    assert "alice is ready" in card.text


async def test_a_rematch_uses_the_fighter_as_it_now_is(server, alice):
    file = 'name = "A"\nbase = "Warboss"\nwargear = {}'
    await bring(alice, file.format([]).encode())
    card = await start_duel(server, fighter="A")
    await alice.slash("duel resign")
    await alice.press(await bring(alice, file.format(["Slugga"]).encode()), "Save")
    await alice.press(card, "Rematch")
    challenge = await server.card()
    games = {game.status: game for game in await server.games()}
    challenge.id = games["open"].place.message_id
    assert "A has been edited since the last duel" in challenge.text
    assert "Slugga" in [weapon.name for weapon in games["open"].lobby.fighters[0].weapons]


async def test_own_dice_stay_on_the_card_when_the_computer_moves_next(server, alice, monkeypatch):
    def shoot(terms, position, seat):
        return [float(isinstance(each, Shoot)) for each in choices(terms, position)[seat]]

    monkeypatch.setattr("tactics.duel.policies.greedily", shoot)
    card = await against_the_computer(server, mode="arena")
    before = (await server.game()).log.length
    await alice.press(card, "Shoot")
    assert (await server.game()).log.length == before + 2
    dice = [line for line in card.text.splitlines() if line.startswith("-#") and "hit" in line]
    assert ["Karguul" in line for line in dice] == [True, False]


async def test_following_can_be_stopped_and_uses_up_no_copy(server, alice, carol, monkeypatch):
    monkeypatch.setattr(mirrors, "MOST_IN_CHANNELS", 1)
    await start_duel(server)
    await carol.press(await carol.slash("watch", private=True), "Follow by direct")
    assert not (await carol.slash("watch", server.new_channel("lounge"))).private
    [copy] = server.posts(carol.actor.user.dm_channel)
    await carol.actor.user.click(carol.live(copy), label="Stop following")
    await alice.slash("duel resign")
    assert copy.text == "You are no longer following that game."


async def test_an_erasure_can_be_backed_out_of_and_leaves_no_live_card(server, carol):
    manager = server.join("manager", manage_guild=True)
    card = await start_campaign(server)
    mirror = await carol.slash("watch", server.new_channel("lounge"))
    question = await manager.press(await manager.slash("privacy"), "Erase this")
    sure = question.buttons["Erase for good"]
    await manager.press(question, "Cancel")
    assert (question.buttons, len(await server.games())) == ({}, 1)
    await manager.send_ids(question, sure)
    assert [("erased" in each.text, each.buttons) for each in (card, mirror)] == [(True, {})] * 2


async def test_a_large_upload_is_deferred_first(server, alice, monkeypatch):
    monkeypatch.setattr(reply, "LARGE_UPLOAD", 100)
    since = len(server.env.http_requests)
    assert (await alice.slash("house-rules download")).file()
    assert answers(server, since) == [THINKING]
