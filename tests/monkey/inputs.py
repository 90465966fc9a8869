"""What a monkey types and uploads."""

from functools import cache
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"

ODD = (
    "0", "-1", "1", "2", "3", "99999999999999999999", "²", "٣", "①", "1e9", "1.5", "all", "ALL,all",
    ",", ",,,", ":", "a:b", "S1", "S2", "S3", "S1,S2", "S1,S1", "S99", "S0", "S²", "HQ1", "HQ2",
    "M1", "M7", "A1", "C4", "C4 ne", "H8", "Z99", "A0", "A²", "c4 xx", "@everyone", "<@1>", "**",
    "`", "\\", "_" * 32, "\u200b", "\u202e", "\u0301" * 30, "😀" * 32, "ﷺ" * 32, "ß" * 32, "İ",
    "a b", "%s", "{}", "x" * 100, "*" * 140, "w" * 6000, "age 2", "age²", "miners", "and", "then,",
    "miners, age 2, elites", "0 miners", "999 miners", "² miners", "Space Marines", "orks", "# x",
    "[a](http://x)", "'", '"',
)  # fmt: skip
USUAL = ("C4", "D5", "B2", "1", "2", "Bob", "Aldric", "miners", "elites, age 2", "dump, age 3")


def odd_text(dice, shortest=1, longest=6000):
    return (dice.choice(ODD) * max(shortest, 1))[:longest]


def text(dice, field):
    """For a command's option or a form's box, within the lengths that it states."""
    shortest, longest = field.get("min_length") or 1, field.get("max_length") or 6000
    if dice.random() < 0.5:
        return odd_text(dice, shortest, longest)
    return (field.get("value") or dice.choice(USUAL) * shortest)[:longest]


def number(dice, option):
    low, high = int(option.get("min_value", 1 - 2**53)), int(option.get("max_value", 2**53 - 1))
    return dice.choice([low, high, dice.randint(low, high), min(high, max(low, 3))])


def selection(dice, menu, pool):
    most = min(len(pool), menu.get("max_values", 1))
    return dice.sample(pool, dice.randint(min(most, menu.get("min_values", 1)), most))


def upload(dice):
    """An example file, often with one line spoilt."""
    name, data = dice.choice(_examples())
    if dice.random() < 0.4:
        lines = data.split(b"\n")
        at = dice.randrange(len(lines))
        key = lines[at].partition(b"=")[0]
        value = dice.choice(
            ["0", "1", "10", "2000", "-1", "[]", "{}", f'"{odd_text(dice, 1, 40)}"']
        )
        lines[at] = dice.choice([b"", key + b"= " + value.encode(), dice.choice(lines)])
        data = b"\n".join(lines)
    return name, data


@cache
def _examples():
    return [(path.name, path.read_bytes()) for path in sorted(EXAMPLES.glob("*.*"))]
