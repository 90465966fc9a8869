"""Small invented rosters, in each edition and in each form that they are saved in."""

import io
import json
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

STATS = {"Unit Type": "Infantry (Character)", "WS": "6", "BS": "5", "S": "4", "T": "4"}
STATS |= {"W": "3", "I": "5", "A": "3", "LD": "10", "Save": "3+"}


def row(name, values):
    cells = "".join(
        f'<characteristic name="{key}">{escape(text)}</characteristic>\n'
        for key, text in values.items()
    )
    body = f"<characteristics>{cells}</characteristics>"
    return f'<profile name={quoteattr(name)} typeName=" Unit">{body}</profile>'


def selection(name, *children, cost=0, rows="", kind="upgrade", tags=(), custom="", number=1):
    categories = "".join(f"<category name={quoteattr(tag)}/>" for tag in tags)
    named = f" customName={quoteattr(custom)}" if custom else ""
    return (
        f'<selection name={quoteattr(name)} type="{kind}" number="{number}"{named}>'
        f"<profiles>{rows}</profiles><categories>{categories}</categories>"
        f"<selections>{''.join(children)}</selections>"
        f'<costs><cost name=" PL" value="7"/><cost name="pts" value="{cost}"/></costs></selection>'
    )


def cells(keys, texts):
    return dict(zip(keys.split("|"), texts.split("|"), strict=True))


def described(name, text, **options):
    return selection(name, rows=row(name, {"Description": text}), **options)


def weapon(name, texts, keys="Range|Strength|AP|Type", **options):
    return selection(name, rows=row(name, cells(keys, texts)), **options)


def eighth_weapon(name, texts):
    return weapon(name, texts, "Range|Type|S|AP|D|Abilities")


def tenth_weapon(name, texts):
    skill = "WS" if texts.startswith("Melee") else "BS"
    return weapon(name, texts, f"Range|A|{skill}|S|AP|D|Keywords")


def eighth_row(name="Warden", **stats):
    return row(name, cells("M|WS|BS|S|T|W|A|Ld|Save", '6"|2+|3+|4|4|5|4|9|3+') | stats)


def tenth_row(name="Warden", **stats):
    return row(name, cells("M|T|SV|W|LD|OC", '6"|4|3+|5|6+|1') | stats)


def heresy_3_row(name="Warden", **stats):
    keys = "Type|M|WS|BS|S|T|W|I|A|LD|CL|WP|IN|SAV|INV"
    return row(name, cells(keys, "Infantry (Command)|7|6|5|4|4|4|5|5|10|9|9|9|2+|4+") | stats)


def character(rows, *children, tags=(), name="Warden", cost=90, kind="model", **options):
    tags = ("Character", *tags)
    return selection(name, *children, rows=rows, cost=cost, kind=kind, tags=tags, **options)


def hero(name="Zoë", *children, cost=100, **stats):
    return selection(name, *children, cost=cost, rows=row(name, STATS | stats), kind="model")


def roster(*selections, system="Warhammer 30,000 - The Horus Heresy", army="Ash Legion"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<roster name="Test" gameSystemName="{system}" xmlns="urn:roster">\n'
        f"<forces><force catalogueName={quoteattr(army)}>"
        f"<selections>{''.join(selections)}</selections></force></forces></roster>\n"
    ).encode()


def old_roster():
    cells = "".join(f'<characteristic name="{k}" value="{v}"/>' for k, v in STATS.items())
    return f"""<roster gameSystemName="Warhammer 40,000 7th Edition"><forces><force><categories>
    <category name="HQ"><selections><selection name="Lord" points="65.0"><profiles>
    <profile name="Lord"><characteristics>{cells.replace("Save", "Sv")}</characteristics></profile>
    </profiles><selections><selection name="Power sword" points="15.0"/></selections></selection>
    </selections></category></categories></force></forces></roster>""".encode()


def zipped(data, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("list.ros"), data, method)
    return packed.getvalue()


def as_json(data, **options):
    """As New Recruit writes it: arrays, numbers as numbers, and values in $text."""

    def fields(element):
        found = {key: _number(key, text) for key, text in element.attrib.items()}
        found |= {"$text": element.text} if element.text and element.text.strip() else {}
        groups = (group for group in element if len(group))
        return found | {g.tag.rpartition("}")[2]: [fields(each) for each in g] for g in groups}

    return json.dumps({"roster": fields(ElementTree.fromstring(data))}, **options).encode()


def _number(key, text):
    return int(text) if key in ("value", "number") and text.isascii() and text.isdigit() else text
