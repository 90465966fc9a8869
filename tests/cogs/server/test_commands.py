from discord import AppCommandType

from cogs.server.help import TOPICS


def leaves(option, depth=0):
    children = option.get("options", [])
    assert len(children) <= 25
    assert len(option.get("choices", [])) <= 25
    assert len(option["name"]) <= 32
    assert 0 < len(option["description"]) <= 100
    assert option["description"] != "…"
    assert depth <= 3
    size = len(option["name"]) + len(option["description"])
    size += sum(len(c["name"]) + len(str(c["value"])) for c in option.get("choices", []))
    return size + sum(leaves(child, depth + 1) for child in children)


async def test_the_command_tree_fits_discords_limits(server):
    tree = server.env.bot.tree
    typed = tree.get_commands(type=AppCommandType.chat_input)
    assert all(leaves(command.to_dict(tree)) <= 8000 for command in typed)


async def test_commands_are_synced_only_when_they_change(server):
    await server.restart()
    assert sum(request.method == "PUT" for request in server.env.http_requests) == 1


async def test_help_reaches_every_topic(alice):
    card = await alice.slash("help")
    assert "/duel challenge" in card.text
    assert "unofficial" in card.text
    for topic in list(TOPICS)[1:]:
        await alice.press(card, topic)
        assert TOPICS[topic] in card.text


async def test_rules_explains_rules_and_keywords(alice):
    assert "A11" in (await alice.slash("rules", search="a11")).text
    assert "Armourbane" in (await alice.slash("rules", search="armorbane")).text
    assert "No rule matches" in (await alice.slash("rules", search="zzzqqq")).text
    assert any("Parry" in name for name in await alice.suggestions("rules", "search", "parr"))
    card = await alice.slash("rules", search="parry")
    related = next(iter(card.options("Related")))
    await alice.pick(card, "Related", related)
    assert card.text.startswith(f"### {related}")
