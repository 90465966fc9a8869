"""Small invented rosters, in both of BattleScribe's layouts."""

import io
import zipfile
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


def selection(name, *children, cost=0, rows="", kind="upgrade"):
    return (
        f'<selection name={quoteattr(name)} type="{kind}" number="1"><profiles>{rows}</profiles>'
        f"<selections>{''.join(children)}</selections>"
        f'<costs><cost name=" PL" value="7"/><cost name="pts" value="{cost}"/></costs></selection>'
    )


def hero(name="Zoë", *children, cost=100, **stats):
    return selection(name, *children, cost=cost, rows=row(name, STATS | stats), kind="model")


def roster(*selections, system="Warhammer 30,000 - The Horus Heresy"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<roster name="Test" gameSystemName="{system}" xmlns="urn:roster">\n'
        f'<forces><force catalogueName="Ash Legion"><selections>{"".join(selections)}</selections>'
        "</force></forces></roster>\n"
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
