import hashlib
import hmac
from collections import Counter

import pytest

from rules.dice import HashDice, commitment, pick, seeded
from tests.rules.duel.bouts import scripted


def faces(dice, count=40, sides=6):
    return [dice.roll(sides) for _ in range(count)]


def draw(number):
    block = hmac.digest(b"secret", f"duel:{number // 8}".encode(), "sha256")
    return int.from_bytes(block[number % 8 * 4 :][:4])


def test_anyone_with_the_secret_can_work_out_the_rolls():
    assert faces(HashDice(b"secret", "duel")) == [draw(n) % 6 + 1 for n in range(40)]
    assert commitment(b"secret") == hashlib.sha256(b"secret").hexdigest()


def test_a_seed_and_a_stream_fix_the_rolls():
    assert faces(seeded(1)) == faces(seeded(1))
    assert faces(seeded(1)) != faces(seeded(2))
    assert faces(seeded(1)) != faces(seeded(1, "whim"))


def test_draws_that_would_favour_low_faces_are_thrown_away():
    sides = 3 * 2**30  # A quarter of all draws lie beyond its last whole multiple.
    fair = [draw(n) + 1 for n in range(100) if draw(n) < sides]
    dice = HashDice(b"secret", "duel")
    assert faces(dice, len(fair), sides) == fair
    assert dice.drawn > len(fair)


@pytest.mark.parametrize(("word", "face"), [(2**32 - 5, 6), (2**32 - 4, 3), (2**32 - 1, 3)])
def test_a_d6_throws_away_exactly_the_top_four_draws(monkeypatch, word, face):
    monkeypatch.setattr(hmac, "digest", lambda *_: word.to_bytes(4) + (2).to_bytes(4) * 7)
    assert HashDice(b"secret", "duel").roll() == face


@pytest.mark.parametrize("sides", [3, 6])
def test_every_face_is_as_likely(sides):
    counts = Counter(faces(seeded("fair"), 1000 * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize("sides", [6, 3 * 2**30])
def test_dice_resume_from_the_number_drawn(sides):
    dice = HashDice(b"secret", "duel")
    faces(dice, 17, sides)
    resumed = HashDice(b"secret", "duel", dice.drawn)
    assert faces(resumed) == faces(dice)


def test_dice_keep_a_record():
    dice = seeded(1)
    first, second = dice.roll(), dice.roll(3)
    assert dice.rolled == [(6, first), (3, second)]


def test_pick_rolls_only_when_there_is_a_choice():
    with scripted("3") as dice:
        assert (pick(dice, "a"), pick(dice, "abc")) == ("a", "c")
