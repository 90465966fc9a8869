"""Programs written against a release find its Python names, and can call them as they did."""

from pathlib import Path

import pytest

from tests.releases.public_python import look_up, parameters

LISTS = sorted(Path(__file__).parent.glob("public-python-*.txt"))


def breach(line):
    path, has_signature, signature = line.removesuffix(")").partition("(")
    try:
        now = parameters(look_up(path))
    except (ImportError, AttributeError):
        return f"{path} is gone"
    if not has_signature:
        return None
    released = signature.split("; ") if signature else []
    kept = now is not None and now[: len(released)] == released
    if kept and all("=" in added for added in now[len(released) :]):
        return None
    return f"{line} now takes {now}"


@pytest.mark.parametrize("listed", LISTS, ids=lambda file: file.stem)
def test_every_name_is_kept_and_gains_only_optional_parameters(listed):
    assert list(filter(None, map(breach, listed.read_text().splitlines()))) == []


@pytest.mark.parametrize(
    "line",
    [
        "rules.dice:shuffle",
        "rules.cards:pick",
        "rules.dice:pick(dice)",
        "rules.dice:pick(options; dice)",
        "rules.dice:seeded(seed; stream='other')",
    ],
)
def test_a_lost_name_or_a_changed_signature_is_noticed(line):
    assert breach(line)
