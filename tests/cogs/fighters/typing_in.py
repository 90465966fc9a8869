"""Filling in a custom fighter's forms, as a player would."""

from tests.cogs.discord_server import walk

ORIEL = {"name": "Oriel", "profile": "5 5 4 4 3 5 3 10", "armour": "3+", "base": "Marshal"}
GLAIVE = {"name": "Cinder glaive", "strength": "+2", "ap": "2", "keywords": "two-handed"}


def boxes(person):
    """What the open form holds."""
    fields = [part["component"] for part in walk(person.last.modal["components"])]
    return {field["custom_id"]: field.get("value", "") for field in fields}


async def amend(person, **values):
    return await person.fill_in(**boxes(person) | values)


async def begin(person, **values):
    await person.press(await person.slash("fighter custom"), "Heresy or older")
    return await amend(person, **ORIEL | values)


async def add(person, panel, **values):
    await person.press(panel, "Add a weapon")
    return await amend(person, **values)


async def type_in(person, **values):
    """Returns the saved fighter's card."""
    panel = await begin(person, **values)
    await add(person, panel, **GLAIVE)
    return await person.press(panel, "Save")


GRUKK = {
    "name": "Grukk",
    "faction": "Orks",
    "profile": "6” 5 4+ 6 6+ 1",
    "invulnerable": "5+",
    "weapons": 'Big klaw [Lethal Hits] Melee 4 3+ 9 -2 2\nSlugga [Pistol] 12" 1 5+ 4 0 1',
}


async def type_datasheet(person, edition="10th", **values):
    """Returns the preview, or the refusal."""
    await person.press(await person.slash("fighter custom"), edition)
    return await amend(person, **GRUKK | values)
