import pytest

from referee.guild.ladder import ladder_of
from tests.cogs.fighters.typing_in import amend, type_in


@pytest.fixture
def mod(server):
    return server.join("mod", manage_messages=True)


async def request_for(person, card):
    await person.press(card, "Ask for approval")
    return person.server.posts()[-1]


async def ask(person, **values):
    """Returns the fighter's card and the request."""
    card = await type_in(person, **values)
    return card, await request_for(person, card)


async def approved(person, mod):
    card, request = await ask(person)
    await mod.press(request, "Approve")
    return card, request


async def test_f10_an_approved_fighter_needs_no_consent_and_is_rated(server, alice, bob, mod):
    card, request = await ask(alice)
    assert not request.private
    assert "Cinder glaive" in request.text
    assert "against the ready-made" in request.text
    assert "You have asked the moderators" in card.text
    [again] = await alice.send_ids(
        card, card.buttons["Edit"].replace("fighter-edit", "approval-ask")
    )
    assert "already asked" in again.text
    assert "for a moderator" in (await alice.press(request, "Approve")).text
    await server.restart()
    await mod.press(request, "Approve")
    assert "Oriel is approved\nBy mod" in request.text
    assert "has approved it" in (await alice.slash("fighter show")).text

    challenge = await alice.slash("duel challenge", opponent=bob)
    assert "typed in · approved" in challenge.text
    assert "custom fighter" not in challenge.text
    assert "Unrated" not in challenge.text
    await bob.press(challenge, "Accept")
    await mod.press(request, "Revoke")
    game = await server.game()
    assert ladder_of(game) == game.state.terms.fighters[0].weight


async def test_f10_an_edit_ends_the_approval_and_saving_it_unchanged_does_not(alice, mod):
    card, _ = await approved(alice, mod)
    await alice.press(card, "Edit")
    assert "has approved it" in (await alice.press(card, "Save")).text
    for armour in ("2+", "3+"):
        await alice.press(card, "Edit")
        await alice.press(card, "Profile")
        await amend(alice, armour=armour)
        assert "Ask for approval" in (await alice.press(card, "Save")).buttons
    assert "None is waiting or approved" in (await mod.slash("fighter approvals")).text


async def test_a_moderator_cannot_approve_what_they_have_not_seen(alice, mod):
    card, old = await ask(alice)
    await alice.press(card, "Edit")
    await alice.press(card, "Profile")
    await amend(alice, profile="10 10 10 10 10 10 10 10", armour="2+")
    await alice.press(card, "Save")
    assert "Strong for its class" in (await request_for(alice, card)).text
    await mod.press(old, "Approve")
    assert "lapsed" in old.text
    assert list((await mod.slash("fighter approvals")).menus) == ["Waiting for an answer (1)"]


async def test_the_list_answers_and_revokes_and_a_stale_button_undoes_nothing(alice, bob, mod):
    (_, request), _ = await ask(alice), await ask(bob, name="Vex")
    assert "for a moderator" in (await bob.slash("fighter approvals")).text
    panel = await mod.slash("fighter approvals")
    for name, verdict in (("Oriel", "Approve"), ("Vex", "Turn down")):
        await mod.pick(panel, "Waiting", name)
        await mod.press(panel, verdict)
        await mod.press(panel, "All custom")
    assert list(panel.menus) == ["Approved (1)"]
    await mod.pick(panel, "Approved", "Oriel")
    await mod.press(panel, "Revoke")
    await mod.press(request, "Approve")
    assert "no longer approved\nThat was already answered" in request.text
    assert "turned it down" in (await bob.slash("fighter show")).text
    assert "Approve" in (await request_for(alice, await alice.slash("fighter show"))).buttons


async def test_a_challenge_that_was_open_when_it_was_revoked_asks_again(server, alice, bob, mod):
    _, request = await approved(alice, mod)
    challenge = await alice.slash("duel challenge", opponent=bob)
    await mod.press(request, "Revoke")
    assert "Read the card again" in (await bob.press(challenge, "Accept")).text
    assert "Unrated: no moderator has approved Oriel" in challenge.text
    await bob.press(challenge, "Accept")
    game = await server.game()
    assert (game.status, ladder_of(game)) == ("active", None)


async def test_a_rematch_does_not_carry_on_a_deleted_fighters_approval(server, alice, bob, mod):
    await approved(alice, mod)
    challenge = await alice.slash("duel challenge", opponent=bob)
    await bob.press(challenge, "Accept")
    await bob.slash("duel resign")
    await alice.press(await alice.slash("fighter delete", name="Oriel"), "Delete")
    rematch = await alice.press(await server.card(), "Rematch")
    assert "face a fighter with its owner's figures" in rematch.text


async def test_approval_stays_with_its_owner_and_its_server(server, alice, bob, mod):
    _, request = await approved(alice, mod)
    exported = (await alice.slash("fighter export", name="Oriel")).file()
    copy = await bob.slash("fighter import", file=("oriel.toml", exported))
    assert "Ask for approval" in copy.buttons
    guild = server.env.create_guild()
    stranger = server.join("stranger", guild, manage_guild=True)
    panel = await stranger.slash("fighter approvals", server.new_channel("other", guild))
    assert not panel.menus
    await stranger.send_ids(panel, request.buttons["Revoke"])
    assert "has approved it" in (await alice.slash("fighter show")).text
