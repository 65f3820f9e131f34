"""The deterministic simulation. `support.faults` holds what must be true after each run."""

import pytest

from support.faults import Fault, Kind, Plan, run

BATCH = 12


@pytest.mark.parametrize("first", range(0, 4 * BATCH, BATCH))
@pytest.mark.slow_after_first
def test_games_survive_drawn_faults(first):
    players = [player for seed in range(first, first + BATCH) for player in run(seed)]
    assert len({kind for player in players for kind in player.struck}) >= 6


@pytest.mark.parametrize("kind", Kind)
def test_each_fault_alone_leaves_one_result(kind):
    machine = 0 if kind is Kind.HOST_LOSS else 1
    players = run(1, Plan(3, (Fault(kind, machine, 120),)))
    assert players[machine].struck == [kind]
    assert len({player.machine.outcome.head for player in players[1:]}) == 1
    assert players[1].machine.outcome.result


@pytest.mark.parametrize("victim", [0, 1], ids=["host", "guest"])
@pytest.mark.parametrize("third", range(3))
@pytest.mark.slow_after_first
def test_a_crash_at_any_boundary_changes_nothing(victim, third):
    calm = run(1, Plan(2, (), rounds=1))
    for boundary in range(1 + third, calm[victim].boundaries, 3):
        run(1, Plan(2, (Fault(Kind.CRASH, victim, boundary),), rounds=1))


def test_a_forwarder_whose_log_grows_as_it_gives_way_accuses_nobody():
    notices = [notice for player in run(436) for notice in player.machine.notices]
    assert any("Connected to" in notice for notice in notices)
    assert not any("cannot be trusted" in notice for notice in notices)


def test_a_seed_reproduces_its_run():
    def trace(seed):
        return [(a.name, b.name, message) for a, b, message in run(seed)[0].world.sent]

    assert trace(3) == trace(3) != trace(4)


@pytest.mark.parametrize("victim", range(3))
@pytest.mark.parametrize(("kind", "seconds"), [(Kind.CRASH, 5), (Kind.PARTITION, 300)])
@pytest.mark.slow_after_first
def test_a_fault_at_any_of_the_last_boundaries_leaves_one_result(victim, kind, seconds):
    last = run(1, Plan(3, (), rounds=1))[victim].boundaries
    for boundary in range(last - (45 if victim == 0 else 18), last, 3):
        run(1, Plan(3, (Fault(kind, victim, boundary, seconds),), rounds=1))
