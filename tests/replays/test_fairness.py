from random import Random

import pytest

from dragonraid.p2p.crypto.hashing import RandomStream
from dragonraid.p2p.protocol.entries import Moved
from dragonraid.p2p.protocol.keyring import Keyring
from dragonraid.replays.fairness.samples import sample
from dragonraid.replays.fairness.statistics import Finding, Tallies, chi_squared_tail, uniform
from dragonraid.replays.fairness.trials import trial
from dragonraid.replays.store.home import Home
from support.circle import Circle

CARDS = 4


class Stacking(RandomStream):
    """A rigger's: its proofs are sound, but it leaves every deck as it is."""

    def fork(self, label, *items):
        return Stacking(super().fork(label, *items)._seed)

    def permutation(self, size):
        return list(range(size))


def rigger():
    keyring = Keyring(b"always the same")
    keyring.randomness = Stacking(b"always the same")
    return keyring


def findings(honest_seat):
    tallies, random = Tallies(), Random(1)
    for _ in range(60):
        seats = [
            Keyring(random.randbytes(32)) if seat == honest_seat else rigger() for seat in range(3)
        ]
        tallies.merge(trial(seats, CARDS))
    return list(tallies.findings().values())


def test_a_table_of_riggers_is_flagged_on_every_test():
    assert findings(None) == [Finding.BIASED] * 3


@pytest.mark.parametrize("seat", range(3))
def test_one_honest_seat_among_riggers_is_enough(seat):
    assert findings(seat) == [Finding.EVEN] * 3


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (20.515, 5, 0.001), (124.342, 100, 0.05)],
)
def test_the_tail_matches_the_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_false_alarms_stay_near_the_stated_rate_and_a_slight_bias_is_found():
    def report(random, sixes):
        tallies = Tallies()
        for die in range(4):
            tallies[str(die)] = tally = uniform(range(6))
            tally.counts.update(
                random.choices(range(6), [1] * 5 + [sixes if die == 0 else 1], k=300)
            )
        return Finding.BIASED in tallies.findings().values()

    random = Random(1)
    assert sum(report(random, 1) for _ in range(2000)) <= 32  # 20 are due.
    assert sum(report(random, 2) for _ in range(100)) >= 80


def test_a_replay_gives_its_rolls_and_only_the_readers_opening_hands(tmp_path):
    circle, dealt = Circle(2, {"rounds": "2", "dice": "1", "army": "900"}), []
    for round in (1, 2):
        circle.until(Moved, where=lambda act, round=round: circle.table.state.round == round)
        view = circle.players[0].view()
        dealt += (card.face for card in view.seats[view.seat].hand)
    path = circle.finish().save(Home(), 0)
    *_, own = sample(Home(), path)
    *_, strangers = sample(Home(tmp_path / "other"), path)
    [cards] = (tally for name, tally in own.items() if name.startswith("Cards dealt"))
    assert sorted(cards.counts.elements()) == sorted(dealt)
    assert all("oll" in name for name in strangers)
    assert own["Rolls from 1 to 6, such as dice"].counts.total() >= 2
    assert set(own.findings().values()) == {Finding.TOO_FEW}
