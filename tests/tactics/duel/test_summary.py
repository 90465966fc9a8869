from tactics.duel.summary import RoundCounts
from tests.rules.duel.bouts import Bout


def test_rounds_are_counted_with_their_picks_and_whether_they_drew_blood():
    bout, counts = Bout(), RoundCounts()
    events = [*bout.round("1").events, *bout.round("6 6", b="take-distance").events]
    counts.add(events)
    counts.add([])
    assert (counts.mean_rounds, counts.blank_share) == (1, 0.5)
    assert counts.picks == {"plain": 3, "take-distance": 1}
