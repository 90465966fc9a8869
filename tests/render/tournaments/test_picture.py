import io
import random

import pytest
from PIL import Image, ImageChops

from render.tournaments import bracket, layout, picture, table
from render.tournaments.marks import WIDTH, name_of
from rules.tournaments import overview, running
from rules.tournaments.model import Decision

NAMES = [
    "alice", "Brother-Captain Maximilian III", "戦争の使者", "Zoë", "Greedy Computer 1",
    "Greedy Computer 2", "W" * 32, "🎲🎲", "bob", "xX_Warboss_Xx", "carol", "Dave the Brave",
    "Ælfric", "@everyone", "mo", "Inquisitor Grey", *(f"Player {n}" for n in range(17, 65)),
]  # fmt: skip
FORMATS = ("knockout", "double", "swiss", "league")


def played(form, size, games, seed=0):
    competition, luck = running.start(form, size), random.Random(seed)
    for _ in range(games):
        if competition.is_over:
            break
        number, pairing = next(iter(running.open_pairings(competition).items()))
        side, how = luck.randrange(2), luck.choice(["played"] * 6 + ["walkover", "awarded"])
        decision = Decision(how, pairing.sides[side], (1, 2) if side else (2, 1))
        competition = running.record(competition, {number: decision})
    return overview.view(competition)


@pytest.mark.parametrize("form", ["knockout", "double"])
def test_every_pairing_but_a_bye_is_on_exactly_one_page(form):
    for size in range(2, 65):
        view = played(form, size, games=size // 4)
        drawn = [s.number for page in layout.pages(view) for b in page for s in b.pairings()]
        assert len(drawn) == len(set(drawn))
        left_out = [s for r in view.rounds for s in r.pairings if s.number not in drawn]
        assert all(shown.pairing.decision.how == "bye" for shown in left_out)


@pytest.mark.parametrize(
    ("form", "size", "pages"),
    [
        ("knockout", 16, 1),
        ("knockout", 17, 2),
        ("knockout", 64, 5),
        ("double", 4, 1),
        ("double", 16, 2),
        ("swiss", 16, 1),
        ("swiss", 17, 2),
        ("league", 64, 4),
    ],
)
def test_sixteen_fit_a_page_and_no_page_is_too_tall_for_a_phone(form, size, pages):
    view = played(form, size, games=size // 3)
    assert picture.page_count(view) == pages
    for page in range(pages):
        image = Image.open(io.BytesIO(picture.draw(view, NAMES, page)))
        assert image.width == WIDTH
        assert image.height <= 1.45 * WIDTH
        assert len(picture.alt_text(view, NAMES, page)) <= picture.ALT_LIMIT
    assert picture.draw(view, NAMES, 99) == picture.draw(view, NAMES, pages - 1)


@pytest.mark.parametrize("form", FORMATS)
def test_each_way_that_a_pairing_can_stand_looks_different_without_colour(form):
    begun = running.start(form, 4)
    number, pairing = next(iter(running.open_pairings(begun).items()))
    ways = [Decision(how, pairing.sides[0], (1, 0)) for how in ("played", "walkover", "awarded")]
    states = [begun, *(running.record(begun, {number: d}) for d in (*ways, Decision("no-show")))]
    greys = [picture.compose(overview.view(each), NAMES).convert("L") for each in states]
    for at, one in enumerate(greys):
        for other in greys[:at]:
            assert ImageChops.difference(one, other).getextrema()[1] > 100


def test_walkovers_byes_and_live_games_are_marked_in_words():
    competition = running.drop(running.start("swiss", 5), 0)
    view = overview.view(competition)
    marks = sorted(table.latest_mark(view, row) for row in view.table)
    assert marks == ["LIVE", "LIVE", "abs", "bye", "w/o"]
    view = overview.view(running.drop(running.start("knockout", 4), 0))
    [[block]] = layout.pages(view)
    assert bracket.marks_in(block) == {"", "w/o", "abs"}
    assert picture.alt_text(view, ["a", "b", "c", "d"]) == (
        "Bracket. Live: b v c. d beat a by walkover."
    )


def test_a_name_that_the_font_lacks_becomes_its_seed_and_stays_in_the_alt_text():
    assert [name_of(NAMES, entrant) for entrant in (2, 3, 7)] == ["Seed 3", "Zoë", "Seed 8"]
    assert "戦争の使者" in picture.alt_text(played("league", 3, games=0), NAMES)


def test_the_card_opens_where_the_games_are_and_ends_on_the_champion():
    assert picture.main_page(played("knockout", 32, games=8)) == 1
    assert picture.main_page(played("knockout", 32, games=16)) == 2
    over = played("double", 16, games=99)
    assert picture.main_page(over) == 1
    assert f"Champion: {NAMES[over.champion]}." in picture.alt_text(over, NAMES, 1)


@pytest.mark.parametrize("form", ["knockout", "double"])
def test_up_to_eight_entrants_have_plain_columns(form):
    for size in range(2, 9):
        for block in (each for page in layout.pages(played(form, size, 0)) for each in page):
            lefts, width = bracket._columns(block)
            assert all(a + width < b for a, b in zip(lefts, [*lefts[1:], WIDTH], strict=True))
