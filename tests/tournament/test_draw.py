"""What the minutes accept of a draw, and what the record then says of it."""

from dataclasses import replace

import pytest

from dragonraid.tournament import EventError
from dragonraid.tournament import minutes as m
from dragonraid.tournament.draw import commit
from dragonraid.tournament.outline import outline
from support.circle import identity
from support.events import SECRETS, ScriptedEvent, check_in, part

A, B, C = (bytes([n]) * 32 for n in range(3))


def entered(values, count=12, **shape):
    """An open list, whose first entrants have committed to these values."""
    cup = ScriptedEvent(0, "single", seeding="draw", start=False, **shape)
    for number in range(count):
        cup.do(m.Entered(f"P{number}"))
    for number, value in enumerate(values):
        cup.do(check_in(cup.event, number, identity(number), value))
    return cup


def closed(values, count=12):
    cup = entered(values, count)
    cup.do(m.Closed())
    return cup


def started(cup, values):
    parts = [value and part(cup.event, identity(n), value) for n, value in enumerate(values)]
    parts += [None] * (len(cup.state.entrants) - len(parts))
    return m.Seeded(SECRETS.draw, tuple(parts), ())


def seeds(values, revealed=None):
    cup = closed(values)
    cup.do(started(cup, revealed or values))
    return tuple(cup.state.contest.seeds)


def test_every_entrants_part_changes_the_draw_and_none_can_be_swapped():
    assert len({seeds([A, B]), seeds([A, B]), seeds([C, B]), seeds([A, C])}) == 3
    with pytest.raises(EventError, match="differs from its commitment"):
        seeds([A, B], [A, C])


def test_a_commitment_counts_only_with_its_entrants_signature_for_this_event():
    cup, other = entered([]), entered([], no_show=1)
    own = check_in(cup.event, 0, identity(0), A)
    for forged in (
        replace(own, commitment=commit(B)),
        replace(check_in(cup.event, 0, SECRETS.identity, B), key=identity(0).key),
        check_in(other.event, 0, identity(0), A),
    ):
        with pytest.raises(EventError, match="not signed by its entrant"):
            cup.do(forged)
    cup.do(own)


def test_a_value_that_was_revealed_for_one_list_does_not_count_for_another():
    revealed, longer = started(closed([A, B], count=3), [A, B]), closed([A, B], count=4)
    with pytest.raises(EventError, match="P0 did not give that part"):
        longer.do(replace(revealed, parts=(*revealed.parts, None)))


@pytest.mark.parametrize(
    "action",
    [
        m.UnsignedCheckIn(0, identity(0).key, commit(A)),
        m.UnsignedSeeding(SECRETS.draw, (None, None), ()),
        m.Voided(1, 0),
    ],
    ids=lambda action: action.tag,
)
def test_a_new_event_takes_no_minute_of_version_1(action):
    with pytest.raises(EventError, match="version 2 has no minute"):
        entered([], count=2).do(action)


def test_the_record_names_everyone_whose_part_is_left_out():
    cup = closed([A, B], count=3)
    cup.do(started(cup, [A, None]))
    assert outline(cup.event).acts == (
        "The seeds were drawn by the organiser and 1 entrant.",
        "The draw has no part from P1, P2. By leaving parts out, an organiser can choose among "
        "seedings.",
    )
