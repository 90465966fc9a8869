import pytest

from formats import file_kinds, toml_text
from formats.house_rules.reading import read, stored
from rules.errors import BadInput

FIGHTER = '[[fighters]]\nname = "Subject Nine"\n'
UNIT = '[[units]]\nname = "Chaos Lord"\n'


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[economy]\n# age_2 = 1\n\nage_2 = -1", 5),
        ("\neconomy.age_3 = 500\neconomy.age_2 = -1", 4),
        ('[economy]\n\n"Age 2" = -1', 4),
        (UNIT + "\npoints = -1", 5),
        (UNIT + "\npionts = 1", 5),
        (UNIT + "[units.profile]\nws = 4\nbs = 40", 6),
        ('[units]\nname = "Chaos Lord"\npoints = -1', 4),
        ('units = [\n{ name = "Chaos Lord" },\n{ name = "Warboss", points = -1 },\n]', 4),
        (UNIT + 'upgrades = [\n{name = "A", points = 1},\n{name = "B", points = -1},\n]', 6),
        (FIGHTER + 'story = """\nwargear = 1\n"""\nwargear = ["Chopa"]', 7),
        (FIGHTER + '[[fighters.rules]]\nkey = "fleet"\n[[fighters.rules]]\nkey = 3', 7),
        (FIGHTER + 'story = ""\n[[fighters]]\nname = "Old Tiberon"\nstory = 1', 7),
    ],
)
def test_a_packs_problem_is_on_the_line_of_its_field(text, line):
    with pytest.raises(BadInput) as error:
        read(f'name = "Ours"\n{text}'.encode())
    assert error.value.problems[0].startswith(f"Line {line}, ")


def test_dots_and_fences_in_strings_and_comments_are_only_text():
    dots = "a." * 40
    text = f'# {dots} ```\nname = "Ours"\n{FIGHTER}story = """\n```\n{dots}"""'
    assert read(text.encode()).text == text
    assert stored(text).catalogue.ready_made("Subject Nine").story.endswith(dots)


@pytest.mark.parametrize(
    "text",
    [
        '```toml\nname = "x"\n```',
        '```name = "x"```',
        '```\nname = "x"',
        'name = "x"\n```\n',
        "Here's mine:\n\n~~~ TOML\nname = 'x'\n~~~\nHave fun!",
    ],
)
def test_a_markdown_code_block_is_read(text):
    assert toml_text.parse(toml_text.unfenced(text), file_kinds.PACK) == {"name": "x"}


def test_a_code_block_keeps_its_line_numbers_and_two_are_refused():
    with pytest.raises(BadInput, match="Line 5, "):
        read(b'Ours:\n```toml\nname = "x"\n[economy]\nage_2 = -1\n```')
    with pytest.raises(BadInput, match="more than one Markdown code block"):
        read(b'```\nname = "x"\n```\n' * 2)
